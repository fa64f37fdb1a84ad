/* The command's one copy of the library. */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
