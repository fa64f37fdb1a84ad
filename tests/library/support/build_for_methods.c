/* The smallest window, every format, and methods that depend on what is passed over. */
#define MLPD_ONLY_KINDS (MLPD_KIND_BIT(MLPD_CLAUSE) | MLPD_KIND_BIT(MLPD_CONTEXT_LOAD))
#define MLPD_OLDEST_FORMAT 1
#define MLPD_SMALL
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "builds.h"

const Build build_for_methods = THIS_BUILD(MLPD_ONLY_KINDS, MLPD_OLDEST_FORMAT);
