#include "app/value.h"

#include "base/vector.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// False for NaN too.
static bool in_range(const Setting *setting, double number) {
    return number >= setting->low && number <= setting->high;
}

// Each reader returns the text after what it read, or NULL.
static const char *read_whole(const Setting *setting, const char *text, uint64_t *whole) {
    char *end;
    errno = 0;
    *whole = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !errno && in_range(setting, (double)*whole) ? end : NULL;
}

static const char *read_count(const Setting *setting, const char *text, uint32_t *count) {
    char *end;
    double number = strtod(text, &end);
    if (end == text)
        return NULL;
    if (*end && strchr("kKmM", *end))
        number *= tolower(*end++) == 'k' ? 1e3 : 1e6;
    if (!in_range(setting, round(number)) || fabs(number - round(number)) > 1e-5)
        return NULL;
    *count = (uint32_t)round(number);
    return end;
}

static const char *read_choice(const Setting *setting, const char *text, uint32_t *index) {
    size_t length = strcspn(text, ",");
    for (*index = 0; setting->choice(*index); ++*index)
        if (strlen(setting->choice(*index)) == length && strncmp(setting->choice(*index), text, length) == 0)
            return text + length;
    return NULL;
}

static bool parse_numbers(const Setting *setting, const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') || !in_range(setting, numbers[i]))
            return false;
        text = end + 1;
    }
    return true;
}

static bool parse_size(const Setting *setting, const char *text, uint32_t size[2]) {
    for (int i = 0; i < 2; i++) {
        uint64_t pixels;
        const char *end = read_whole(setting, text, &pixels);
        if (!end || tolower((unsigned char)*end) != "x"[i])
            return false;
        size[i] = (uint32_t)pixels;
        text = end + 1;
    }
    return true;
}

static bool parse_list(const Setting *setting, const char *text, bool several, List *list) {
    *list = (List){0};
    do {
        uint32_t item = 0;
        text = (setting->choice ? read_choice : read_count)(setting, text, &item);
        if (!text || (*text && (*text != ',' || !several)) || list->count == LIST_CAPACITY)
            return false;
        if (!list_has(list, item))
            list->items[list->count++] = item;
    } while (*text++);
    return true;
}

static bool parse_plane(const Setting *setting, const char *text, ExtraPlanes *extra, Error *error) {
    if (extra->count == MAX_PLANES)
        return FAIL(error, "at most %u planes", MAX_PLANES);
    double *plane = extra->planes[extra->count++];
    return (parse_numbers(setting, text, plane, 4) && length3(plane) > 0) ||
           FAIL(error, "four numbers %s within %g, where A, B and C are not all 0", setting->value,
                setting->high);
}

void value_list_choices(const Setting *setting, char *text, size_t capacity) {
    size_t length = 0;
    for (uint32_t i = 0; setting->choice(i) && length < capacity; i++)
        length +=
            (size_t)snprintf(text + length, capacity - length, "%s%s", i ? ", " : "", setting->choice(i));
}

// On failure `error` says what the option takes.
static bool parse(const Setting *setting, const char *text, Settings *settings, Error *error) {
    void *field = (char *)settings + setting->offset;
    bool several = setting->lists >> settings->command & 1;
    double low = setting->low, high = setting->high;
    switch (setting->type) {
    case VALUE_FLAG:
        *(bool *)field = true;
        return !text || FAIL(error, "no value");
    case VALUE_TEXT:
        *(const char **)field = text;
        return *text || FAIL(error, "a file name");
    case VALUE_WHOLE:
        text = read_whole(setting, text, field);
        return (text && !*text) || FAIL(error, "a whole number from %.0f to %.10g", low, high);
    case VALUE_SIZE:
        return parse_size(setting, text, field) ||
               FAIL(error, "a size such as 1280x720, from %g to %g each way", low, high);
    case VALUE_NUMBER:
        return parse_numbers(setting, text, field, 1) || FAIL(error, "a number from %g to %g", low, high);
    case VALUE_POINT:
        return parse_numbers(setting, text, field, 3) ||
               FAIL(error, "three numbers %s within %g", setting->value, high);
    case VALUE_PLANE:
        return parse_plane(setting, text, field, error);
    case VALUE_COUNTS:
        return parse_list(setting, text, several, field) ||
               FAIL(error, "%s from %.0f to %.0f",
                    several ? "a short list of whole numbers" : "a whole number", low, high);
    case VALUE_CHOICES:
        value_list_choices(setting, error->text, sizeof error->text);
        return parse_list(setting, text, several, field) ||
               FAIL(error, "%s of %s", several ? "one or more" : "one", error->text);
    }
    return false;
}

bool value_parse(const Setting *setting, const char *text, Settings *settings, Error *error) {
    return parse(setting, text, settings, error) ||
           FAIL(error, "%s takes %s, not '%s'", setting->option, error->text, text);
}

static void print_numbers(const Setting *setting, const double *numbers, int count, Text *out) {
    text_printf(out, " %s", setting->option);
    for (int i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.15g", numbers[i]);
        if (strtod(text, NULL) != numbers[i])
            snprintf(text, sizeof text, "%.17g", numbers[i]);
        text_printf(out, "%c%s", i ? ',' : ' ', text);
    }
}

static void print_list(const Setting *setting, const List *list, Text *out) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (i == 0)
            text_printf(out, " %s", setting->option);
        text_put(out, i ? "," : " ");
        if (setting->choice)
            text_put(out, setting->choice(list->items[i]));
        else
            text_printf(out, "%u", list->items[i]);
    }
}

void value_print_word(const char *word, Text *out) {
    bool plain = true;
    for (const char *c = word; *c; c++)
        plain &= isalnum((unsigned char)*c) || strchr("+,-./:=_", *c);
    text_put(out, plain ? " " : " '");
    for (const char *c = word; *c; c++)
        text_printf(out, *c == '\'' ? "'\\%c'" : "%c", *c);
    text_put(out, plain ? "" : "'");
}

void value_print(const Setting *setting, const Settings *settings, Text *out) {
    Settings defaults = settings_default(settings->command);
    const void *field = (const char *)settings + setting->offset;
    const void *usual = (const char *)&defaults + setting->offset;
    const double *numbers = field;
    const ExtraPlanes *extra = field;
    switch (setting->type) {
    case VALUE_FLAG:
        if (*(const bool *)field)
            text_printf(out, " %s", setting->option);
        break;
    case VALUE_TEXT:
        if (*(const char *const *)field) {
            text_printf(out, " %s", setting->option);
            value_print_word(*(const char *const *)field, out);
        }
        break;
    case VALUE_WHOLE:
        if (*(const uint64_t *)field != *(const uint64_t *)usual)
            text_printf(out, " %s %" PRIu64, setting->option, *(const uint64_t *)field);
        break;
    case VALUE_SIZE:
        text_printf(out, " %s %ux%u", setting->option, settings->size[0], settings->size[1]);
        break;
    case VALUE_NUMBER:
    case VALUE_POINT:
        if (!isnan(*numbers) && *numbers != *(const double *)usual)
            print_numbers(setting, numbers, setting->type == VALUE_POINT ? 3 : 1, out);
        break;
    case VALUE_PLANE:
        for (uint32_t i = 0; i < extra->count; i++)
            print_numbers(setting, extra->planes[i], 4, out);
        break;
    case VALUE_COUNTS:
    case VALUE_CHOICES:
        print_list(setting, field, out);
        break;
    }
}
