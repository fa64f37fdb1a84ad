/* A first look at an input, in memory, before any of it is copied or believed. */
#ifndef INPUT_SCREENING_H
#define INPUT_SCREENING_H

#include "input/source.h"

/* A header has to start within this many bytes. */
enum { MOST_NOISE = 16 << 20 };

/* Exits, naming the cause and the remedy, if the source is no log or was ruined as text. It only
   peeks. An input that is empty or ends inside its header is left for the reader to report. The
   options are those with which it will be read. */
void screen_source(Source *source, const mlpd_options *options);

#endif
