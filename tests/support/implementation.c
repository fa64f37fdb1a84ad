/* The library alone, under whatever switches it is compiled with. */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
