#include "os/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "os/colour.h"

static struct {
    pthread_mutex_t lock;
    const char *label, *words;
    bool is_shown, is_logged, has_ticker; /* Off a terminal, a run is logged and not shown. */
    bar_counts counts;                    /* With no total, only the words are shown. */
    uint64_t done_at_start;
    double started, delay, logged_at;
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
    bar_counts counts = display.counts;
    int filled = (int)(WIDTH * counts.done / counts.total);
    put_part(line, CYAN, format("[%.*s%*s] ", filled, "====================", WIDTH - filled, ""));
    put_part(line, BOLD, format("%" PRIu64 "/%" PRIu64, counts.done, counts.total));
    put_part(line, GREEN,
             *display.words ? " files" : format("  %" PRIu64 " detected", counts.detected));
    put_part(line, YELLOW, *display.words ? "" : format("  %" PRIu64 " missed", counts.missed));
    double pace = (seconds_now() - display.started) / (double)(counts.done - display.done_at_start);
    if (counts.done > display.done_at_start)
        put_part(line, DIM,
                 format("  %s left", duration(pace * (double)(counts.total - counts.done))));
}

static const char *status_text(size_t room) {
    status_line line = {.room = room};
    put_part(&line, BOLD, display.label ? format("%s: ", display.label) : "");
    put_part(&line, PLAIN, *display.words ? format("%s  ", display.words) : "");
    if (display.counts.total > 0)
        put_bar(&line);
    else
        put_part(&line, DIM, duration(seconds_now() - display.started));
    return buffer_text(&line.text).bytes;
}

/* The caller holds the lock. */
static void draw(void) {
    enum { SECONDS_BETWEEN_LINES = 30 };
    if (display.is_shown && seconds_now() >= display.started + display.delay)
        write_all(STDERR_FILENO, text_of(format("\r%s\033[K", status_text(terminal_width() - 1))));
    if (display.is_logged && seconds_now() >= display.logged_at + SECONDS_BETWEEN_LINES) {
        write_all(STDERR_FILENO, text_of(format("sxmut: %s\n", status_text(SIZE_MAX))));
        display.logged_at = seconds_now();
    }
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
    if (display.is_shown && seconds_now() >= display.started + display.delay)
        write_all(STDERR_FILENO, text_of(CLEAR_LINE));
}

static void show(const char *words, bar_counts counts, double delay) {
    pthread_t ticker;
    pthread_mutex_lock(&display.lock);
    erase();
    display.words = words;
    display.counts = counts;
    display.done_at_start = counts.done;
    display.started = seconds_now();
    display.delay = delay;
    bool is_busy = *words || counts.done < counts.total;
    display.is_shown = is_busy && is_terminal(STDERR_FILENO);
    display.is_logged = is_busy && !display.is_shown && delay == 0;
    if ((display.is_shown || display.is_logged) && !display.has_ticker) {
        display.logged_at = display.started;
        display.has_ticker = thread_start(&ticker, tick, NULL);
    }
    draw();
    pthread_mutex_unlock(&display.lock);
}

void show_stage(const char *stage) { show(stage, (bar_counts){0}, 0); }

void show_mutant_bar(bar_counts so_far) { show("", so_far, 0); }

void show_file_bar(const char *activity, size_t total) {
    show(activity, (bar_counts){.total = total}, 0.5);
}

void hide_progress(void) { show_stage(""); }

void advance_bar(bool is_detected, bool is_missed) {
    pthread_mutex_lock(&display.lock);
    display.counts.done++;
    display.counts.detected += is_detected;
    display.counts.missed += is_missed;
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

static const char *last_words;

/* Each verdict is stored as it comes, and other processes clean up, so nothing else is to do. */
static void on_interruption(int signal) {
    erase();
    write_all(STDERR_FILENO, text_of(last_words));
    raise(signal);
}

void explain_interruptions(const char *line) {
    last_words = line;
    struct sigaction action = {.sa_handler = on_interruption, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
