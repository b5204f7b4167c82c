#include "run/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/unicode.h"
#include "report/colour.h"

#define CLEAR_LINE "\r\033[K"

static struct {
    pthread_mutex_t lock;
    const char *label, *stage; /* with no stage, the bar shows */
    bool is_shown, has_ticker;
    census counts;
    uint64_t total, reused, done;
    double started;
} display = {.lock = PTHREAD_MUTEX_INITIALIZER};

static size_t terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static const char *duration(double seconds) {
    long whole = (long)seconds;
    return whole < 3600 ? format("%ld:%02ld", whole / 60, whole % 60)
                        : format("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

/* A line that is never wider than the terminal, as it could not be erased. */
typedef struct {
    buffer text;
    size_t room;
} status_line;

static void put_part(status_line *line, colour colour, const char *part) {
    size_t width = count_characters(text_of(part));
    if (width > line->room)
        return;
    put_coloured(&line->text, wants_colour(STDERR_FILENO) ? colour : PLAIN, text_of(part));
    line->room -= width;
}

static void put_bar(status_line *line) {
    enum { WIDTH = 20 };
    const census *counts = &display.counts;
    int filled = (int)(WIDTH * display.done / display.total);
    uint64_t judged = display.done - display.reused;
    put_part(line, CYAN, format("[%.*s%*s] ", filled, "====================", WIDTH - filled, ""));
    put_part(line, BOLD, format("%" PRIu64 "/%" PRIu64, display.done, display.total));
    put_part(line, GREEN, format("  %" PRIu64 " detected", detected_in(counts)));
    put_part(line, YELLOW, format("  %" PRIu64 " missed", scored_in(counts) - detected_in(counts)));
    if (judged > 0)
        put_part(line, DIM,
                 format("  %s left", duration((seconds_now() - display.started) / (double)judged *
                                              (double)(display.total - display.done))));
}

/* With the lock held. */
static void draw(void) {
    if (!display.is_shown)
        return;
    status_line line = {.room = terminal_width() - 1};
    put_string(&line.text, "\r");
    put_part(&line, BOLD, display.label ? format("%s: ", display.label) : "");
    if (display.stage) {
        put_part(&line, PLAIN, display.stage);
        put_part(&line, DIM, format("  %s", duration(seconds_now() - display.started)));
    } else {
        put_bar(&line);
    }
    put_string(&line.text, "\033[K");
    write_all(STDERR_FILENO, buffer_text(&line.text));
}

static void *tick(void *unused) {
    enum { MICROSECONDS = 100000 };
    for (;;) {
        usleep(MICROSECONDS);
        pthread_mutex_lock(&display.lock);
        draw();
        pthread_mutex_unlock(&display.lock);
    }
    return unused;
}

static void erase(void) {
    if (display.is_shown)
        write_all(STDERR_FILENO, text_of(CLEAR_LINE));
}

static void show(const char *stage, const census *reused, uint64_t to_judge) {
    pthread_t ticker;
    pthread_mutex_lock(&display.lock);
    erase();
    display.stage = stage;
    display.counts = *reused;
    display.done = display.reused = scored_in(reused) + reused->of[MUTANT_COMPILE_ERROR];
    display.total = display.reused + to_judge;
    display.started = seconds_now();
    display.is_shown = is_terminal(STDERR_FILENO) && (stage || to_judge > 0);
    if (display.is_shown && !display.has_ticker)
        display.has_ticker = thread_start(&ticker, tick, NULL);
    draw();
    pthread_mutex_unlock(&display.lock);
}

void show_stage(const char *stage) { show(stage, &(census){0}, 0); }

void show_bar(const census *reused, uint64_t to_judge) { show(NULL, reused, to_judge); }

void hide_progress(void) { show_stage(NULL); }

void advance_bar(mutant_status status) {
    pthread_mutex_lock(&display.lock);
    display.counts.of[status]++;
    display.done++;
    pthread_mutex_unlock(&display.lock);
}

void set_progress_label(const char *label) {
    pthread_mutex_lock(&display.lock);
    display.label = label;
    pthread_mutex_unlock(&display.lock);
}

void print_above_progress(int descriptor, sx_text lines) {
    pthread_mutex_lock(&display.lock);
    erase();
    write_all(descriptor, lines);
    draw();
    pthread_mutex_unlock(&display.lock);
}

void note(const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    const char *label = display.label ? format("%s: ", display.label) : "";
    print_above_progress(STDERR_FILENO,
                         text_of(format("sxmut: %s%s\n", label, format_list(template, arguments))));
    va_end(arguments);
}

/* Each verdict is stored as it comes, and other processes clean up, so nothing else is to do. */
static void on_interruption(int signal) {
    erase();
    write_all(STDERR_FILENO, text_of("sxmut: interrupted; the same command goes on from here\n"));
    raise(signal);
}

void explain_interruptions(void) {
    struct sigaction action = {.sa_handler = on_interruption, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
