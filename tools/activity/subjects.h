/* The objects that are thrown, locked or finalized: their classes, and which are the same one.
   Only an object's allocation gives its class, and keeping that of every object would take more
   memory than the log has bytes. So this first finds the few addresses that such objects have ever
   had, and then follows only those. */
#ifndef ACTIVITY_SUBJECTS_H
#define ACTIVITY_SUBJECTS_H

#include "model/analysis.h"
#include "model/object_map.h"
#include "model/recording.h"

#define SUBJECT_KINDS (KIND(THROW) | KIND(MONITOR) | KIND(FINALIZE_BEGIN))

typedef struct Identity {
    Label class_name; /* NO_LABEL if its allocation was not recorded */
    uint32_t number;  /* from 1; it stays with the object when that is moved */
} Identity;

typedef struct Subjects {
    Analysis analysis;
    const Recording *recording;
    /* Private. */
    Map addresses;
    size_t addresses_before_pass;
    unsigned passes;
    uint32_t numbers;
    ObjectMap objects; /* an Identity each, its number in the high half */
    Map by_offset;     /* the same, for each event */
} Subjects;

void subjects_init(Subjects *subjects, const Recording *recording);

/* For an event of SUBJECT_KINDS: its object; and, once the analysis has run, who that is. */
uint64_t subject_of(const mlpd_event *event);
Identity identity_of_subject(const Subjects *subjects, const mlpd_event *event);

#endif
