/* Nearly every kind, and no short cuts: the table of layouts alone reads them. */
#define MLPD_ONLY_KINDS (~MLPD_KIND_BIT(MLPD_AOT_ID))
#define MLPD_OLDEST_FORMAT 1
#define MLPD_NO_SIMD
#define MLPD_SMALL
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "builds.h"

const Build build_for_walks = THIS_BUILD(MLPD_ONLY_KINDS, MLPD_OLDEST_FORMAT);
