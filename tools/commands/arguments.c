#include "commands/arguments.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "system/file.h"

typedef struct Suffix {
    const char *text;
    uint64_t factor;
} Suffix;

static const Suffix no_suffixes[] = {{NULL, 0}};
static const Suffix time_suffixes[] = {
    {"ns", 1}, {"us", 1000}, {"ms", 1000000}, {"s", 1000000000}, {NULL, 0}};
static const Suffix size_suffixes[] = {
    {"B", 1},          {"k", 1000},       {"K", 1000},       {"kB", 1000},       {"KB", 1000},
    {"M", 1000000},    {"MB", 1000000},   {"G", 1000000000}, {"GB", 1000000000}, {"KiB", 1u << 10},
    {"MiB", 1u << 20}, {"GiB", 1u << 30}, {NULL, 0}};

typedef struct Parser {
    const Usage *usage;
    const Option *common; /* the options of every command */
    char **words, **end;
    const LogRequest *request;
} Parser;

void fail_usage(const Usage *usage, const char *format, ...) {
    char problem[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    fail(EXIT_USAGE, "%s; see 'mlpd %s --help'", problem, usage->command);
}

static void print_options(const Option *options) {
    enum { HELP_COLUMN = 22 };
    for (const Option *option = options; option->name; option++) {
        int width = printf("  %s %s", option->name, option->value_name ? option->value_name : "");
        if (width > HELP_COLUMN) width = printf("\n") - 1;
        printf("%*s %s\n", HELP_COLUMN - width, "", option->help);
    }
}

static _Noreturn void print_help(const Parser *parser) {
    printf("usage: mlpd %s [OPTIONS]", parser->usage->command);
    const char *log = " LOG";
    for (const Option *option = parser->usage->options; option->name; option++) {
        if (option->type >= OPTION_OPERAND) printf(" %s", option->name);
        if (option->type == OPTION_COMMAND || option->target == &parser->request->path) log = "";
    }
    printf("%s\n\n%s\n", log, parser->usage->description);
    print_options(parser->usage->options);
    print_options(parser->common);
    flush_standard_output();
    exit(EXIT_DONE);
}

/* Digits, a fraction if a unit can be divided, and a suffix; in exact integer arithmetic. */
static bool parse_number(const char *text, const Suffix *suffixes, uint64_t factor,
                         uint64_t *result) {
    static const char digits[] = "0123456789";
    size_t whole_digits = strspn(text, digits);
    const char *fraction = text + whole_digits + (text[whole_digits] == '.' && suffixes->text);
    size_t fraction_digits = strspn(fraction, digits);
    const char *suffix = fraction + fraction_digits + strspn(fraction + fraction_digits, " ");
    while (suffixes->text && strcmp(suffixes->text, suffix) != 0) suffixes++;
    if (whole_digits + fraction_digits == 0 || (*suffix && !suffixes->text)) return false;
    if (*suffix) factor = suffixes->factor;
    uint64_t whole = 0, part = 0;
    for (size_t i = 0; i < whole_digits; i++) {
        if (whole > UINT64_MAX / 20 / factor) return false;
        whole = whole * 10 + (uint64_t)(text[i] - '0');
    }
    for (size_t i = fraction_digits; i > 0; i--)
        part = (part + (uint64_t)(fraction[i - 1] - '0') * factor) / 10;
    *result = whole * factor + part;
    return true;
}

static void store_number(const Parser *parser, const Option *option, const char *text,
                         uint64_t *target) {
    const char *expected = "a whole number from 1";
    bool is_valid;
    if (option->type == OPTION_BYTES) {
        expected = "a size such as 4096 or 1.5MB";
        is_valid = parse_number(text, size_suffixes, 1, target);
    } else if (option->type == OPTION_SECONDS || option->type == OPTION_MILLISECONDS) {
        expected = "a time such as 1.5 or 200ms";
        is_valid = parse_number(text, time_suffixes,
                                option->type == OPTION_SECONDS ? 1000000000 : 1000000, target);
    } else {
        is_valid = parse_number(text, no_suffixes, 1, target) && *target > 0;
    }
    if (!is_valid) fail_usage(parser->usage, "%s takes %s, not '%s'", option->name, expected, text);
}

static void store_limit(const Parser *parser, const Option *option, const char *text) {
    static const Suffix percent[] = {{"%", ONE_PERCENT}, {NULL, 0}};
    bool is_size = option->type == OPTION_BYTES_LIMIT;
    Limit *limit = option->target;
    *limit = (Limit){.text = text, .is_share = strchr(text, '%') != NULL};
    const Suffix *suffixes = limit->is_share ? percent : is_size ? size_suffixes : time_suffixes;
    if (!parse_number(text, suffixes, is_size ? 1 : 1000000, &limit->amount))
        fail_usage(parser->usage, "%s takes %s or a share such as 5%%, not '%s'", option->name,
                   is_size ? "a size such as 1.5MB" : "a time such as 200ms", text);
}

static const char *take_value(Parser *parser, const Option *option) {
    if (parser->words == parser->end)
        fail_usage(parser->usage, "%s needs %s", option->name, option->value_name);
    return *parser->words++;
}

static const Option *find_option(const Option *options, const char *name, size_t length) {
    for (; options->name; options++)
        if (strlen(options->name) == length && memcmp(options->name, name, length) == 0)
            return options;
    return NULL;
}

static void parse_option(Parser *parser, const char *word) {
    size_t length = strcspn(word, "=");
    const Option *option = find_option(parser->usage->options, word, length);
    if (!option) option = find_option(parser->common, word, length);
    if (!option) fail_usage(parser->usage, "unknown option '%s'", word);
    if (option->type == OPTION_FLAG) {
        if (word[length]) fail_usage(parser->usage, "%s takes no value", option->name);
        if (!option->target) print_help(parser);
        *(bool *)option->target = true;
        return;
    }
    const char *value = word[length] ? word + length + 1 : take_value(parser, option);
    if (option->type == OPTION_TEXT || option->type == OPTION_TWO_TEXTS)
        *(const char **)option->target = value;
    else if (option->type == OPTION_TEXTS)
        ARRAY_PUSH(*(Texts *)option->target, value);
    else if (option->type == OPTION_BYTES_LIMIT || option->type == OPTION_TIME_LIMIT)
        store_limit(parser, option, value);
    else
        store_number(parser, option, value, option->target);
    if (option->type == OPTION_TWO_TEXTS)
        ((const char **)option->target)[1] = take_value(parser, option);
}

static const Option *next_operand(const Option *option) {
    while (option->name && option->type < OPTION_OPERAND) option++;
    return option;
}

static void check_assumptions(const Usage *usage, const LogRequest *request) {
    uint64_t size = request->assumed_pointer_size;
    if (request->assumed_format > MLPD_NEWEST_FORMAT)
        fail_usage(usage, "--assume-format takes 1 to %d", MLPD_NEWEST_FORMAT);
    if (size && size != 4 && size != 8) fail_usage(usage, "--assume-pointer-size takes 4 or 8");
    if (size && !request->assumed_format)
        fail_usage(usage, "--assume-pointer-size needs --assume-format");
}

static void check_time_range(const Usage *usage) {
    const Option *from = find_option(usage->options, "--from", strlen("--from"));
    const Option *to = find_option(usage->options, "--to", strlen("--to"));
    if (from && to && *(uint64_t *)from->target > *(uint64_t *)to->target)
        fail_usage(usage, "--from is later than --to");
}

void parse_arguments(const Usage *usage, int count, char **words, LogRequest *request) {
    const Option common[] = {{"--recording", "N", OPTION_COUNT, &request->recording,
                              "read the Nth recording of a file that holds several"},
                             {"--assume-format", "N", OPTION_COUNT, &request->assumed_format,
                              "read a log that has lost its header, as this format"},
                             {"--assume-pointer-size", "4|8", OPTION_COUNT,
                              &request->assumed_pointer_size,
                              "with that: 4 for a 32-bit program; 8 by default"},
                             {"--code", "NAME", OPTION_TEXTS, &request->code,
                              "an assembly or namespace that is your code; may be repeated"},
                             {"--help", NULL, OPTION_FLAG, NULL, "print this help"},
                             {0}};
    const Option *operand = next_operand(usage->options);
    Parser parser = {usage, common, words, words + count, request};
    /* Those before --code are about a log that exists. */
    if (operand->type == OPTION_COMMAND)
        parser.common = find_option(common, "--code", strlen("--code"));
    bool options_ended = false;
    while (parser.words < parser.end) {
        const char *word = *parser.words++;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-' && word[1]) {
            parse_option(&parser, strcmp(word, "-h") == 0 ? "--help" : word);
        } else if (operand->type == OPTION_COMMAND) {
            ARRAY_PUSH(*(Texts *)operand->target, word);
            options_ended = true;
        } else if (operand->name) {
            *(const char **)operand->target = word;
            operand = next_operand(operand + 1);
        } else if (!request->path) {
            request->path = word;
        } else {
            fail_usage(usage, "unexpected argument '%s'", word);
        }
    }
    if (!request->path && operand->type != OPTION_COMMAND)
        fail_usage(usage, "%s is missing", operand->name ? operand->name : "LOG");
    check_assumptions(usage, request);
    check_time_range(usage);
}
