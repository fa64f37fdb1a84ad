/* Where output goes. A write that fails exits with a message. */
#ifndef SYSTEM_FILE_H
#define SYSTEM_FILE_H

#include <stdio.h>

/* Opens a path, or stdout for "-". An existing file is untouched until output_file_finish. It is
   refused if it is the log that is being read. */
FILE *output_file_begin(const char *path, const char *log_path);
void output_file_finish(FILE *stream, const char *path);

void flush_standard_output(void);

#endif
