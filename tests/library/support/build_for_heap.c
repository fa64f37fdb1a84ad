/* Lists, and hot records both read and passed over. */
#define MLPD_ONLY_KINDS                                                                            \
    (MLPD_KIND_BIT(MLPD_ALLOC) | MLPD_KIND_BIT(MLPD_METHOD_ENTER) |                                \
     MLPD_KIND_BIT(MLPD_HEAP_ROOTS) | MLPD_KIND_BIT(MLPD_CLASS_LOAD) |                             \
     MLPD_KIND_BIT(MLPD_COUNTER))
#define MLPD_OLDEST_FORMAT 13
#define MLPD_NO_SIMD
#define MLPD_SMALL
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "builds.h"

const Build build_for_heap = THIS_BUILD(MLPD_ONLY_KINDS, MLPD_OLDEST_FORMAT);
