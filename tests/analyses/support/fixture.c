#include "fixture.h"

const Recording *fixture_survey(Fixture *fixture) {
    Recording *recording = &fixture->recording;
    mlpd_event event;
    mlpd_status status =
        mlpd_open_memory(&fixture->surveyor, fixture->log.data, fixture->log.size, NULL);
    if (!CHECK(status == MLPD_OK)) exit(EXIT_FAILURE);
    recording_begin(recording, "fixture", mlpd_get_header(&fixture->surveyor));
    while ((status = mlpd_next_event(&fixture->surveyor, &event)) == MLPD_OK)
        recording_add(recording, &event);
    CHECK(status == MLPD_END);
    recording->span = mlpd_time_span(&fixture->surveyor);
    recording_finish(recording);
    return recording;
}

void fixture_run(const Fixture *fixture, Analysis *analysis) {
    if (analysis->begin) analysis->begin(analysis);
    do {
        mlpd_decoder decoder;
        mlpd_event event;
        mlpd_open_memory(&decoder, fixture->log.data, fixture->log.size, NULL);
        while (mlpd_next_event(&decoder, &event) == MLPD_OK) {
            Batch batch = {&event,
                           &event + 1,
                           MLPD_KIND_BIT(event.kind),
                           {event.time, event.time},
                           event.kind == MLPD_METHOD_ENTER};
            if (!is_among(&event, analysis->kinds)) continue;
            if (analysis->add) analysis->add(analysis, &event);
            if (analysis->add_batch) analysis->add_batch(analysis, &batch);
        }
        mlpd_close(&decoder);
    } while (analysis->finish && analysis->finish(analysis));
}

void fixture_free(Fixture *fixture) {
    recording_free(&fixture->recording);
    mlpd_close(&fixture->surveyor);
    free(fixture->log.data);
}
