/* As small as the firmware has it. */
#define MLPD_ONLY_KINDS MLPD_PAUSE_KINDS
#define MLPD_OLDEST_FORMAT 17
#define MLPD_NO_MESSAGES
#define MLPD_NO_SIMD
#define MLPD_SMALL
#define MLPD_STATIC
#define MLPD_IMPLEMENTATION
#include "builds.h"

const Build build_for_pauses = THIS_BUILD(MLPD_ONLY_KINDS, MLPD_OLDEST_FORMAT);
