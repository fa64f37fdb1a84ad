/* The classes of the objects that are thrown, locked or finalized. Only an object's allocation
   gives its class, and keeping that of every object would take more memory than the log has bytes.
   So this first finds the few addresses that such objects have ever had. */
#ifndef ACTIVITY_SUBJECTS_H
#define ACTIVITY_SUBJECTS_H

#include "model/analysis.h"
#include "model/object_map.h"
#include "model/recording.h"

#define SUBJECT_KINDS (KIND(THROW) | KIND(MONITOR) | KIND(FINALIZE_BEGIN))

typedef struct Subjects {
    Analysis analysis;
    const Recording *recording;
    /* Private. */
    Map addresses;
    size_t addresses_before_pass;
    unsigned passes;
    bool watches_all;
    ObjectMap classes;
} Subjects;

/* Run it to its end. Then pass it subjects_kinds in time order, and ask as the events come. */
void subjects_init(Subjects *subjects, const Recording *recording);
void subjects_free(Subjects *subjects);

uint64_t subjects_kinds(const Subjects *subjects);
void subjects_follow(Subjects *subjects, const mlpd_event *event);

/* For an event of SUBJECT_KINDS: its object; and that object's class, or NO_LABEL. */
uint64_t subject_of(const mlpd_event *event);
Label class_of_subject(const Subjects *subjects, const mlpd_event *event);

#endif
