/* Runs analyses on a log that a test has written with encoder.h, in the order of its events. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "../../library/support/check.h"
#include "model/analysis.h"
#include "model/recording.h"

/* Starts as all zero. Fill `log`, and survey it. */
typedef struct Fixture {
    Bytes log;
    Recording recording;
    mlpd_decoder surveyor; /* which owns the header's strings */
} Fixture;

const Recording *fixture_survey(Fixture *fixture);

/* Gives the analysis as many passes as it wants. */
void fixture_run(const Fixture *fixture, Analysis *analysis);

void fixture_free(Fixture *fixture);

#endif
