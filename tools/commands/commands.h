/* Each takes the words after its name, and returns the exit status. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

int run_info(int count, char **words);
int run_dump(int count, char **words);

#endif
