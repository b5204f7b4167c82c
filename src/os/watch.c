#include "os/watch.h"

#include <sys/inotify.h>
#include <unistd.h>

#include "os/walk.h"

#define CHANGES                                                                                    \
    (IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF |   \
     IN_MOVE_SELF)

/* All watches share one queue, as a user may have only a few. */
static struct {
    pthread_mutex_t lock;
    int queue;
    ARRAY(watch *) owners; /* by the number that the system gives a watched folder */
} watcher = {PTHREAD_MUTEX_INITIALIZER, -1, {0}};

/* An event with no folder says that others were lost. */
static void heed(const struct inotify_event *event) {
    size_t end = event->wd < 0 ? watcher.owners.count : (size_t)event->wd + 1;
    for (size_t i = event->wd < 0 ? 0 : event->wd; i < end; i++)
        watcher.owners.items[i]->is_untouched = false;
}

static void heed_events(void) {
    _Alignas(struct inotify_event) char events[4096];
    for (ssize_t length; (length = read(watcher.queue, events, sizeof events)) > 0;)
        for (const char *at = events; at < events + length;) {
            const struct inotify_event *event = (const void *)at;
            heed(event);
            at += sizeof *event + event->len;
        }
}

static bool add_folder(watch *owner, const char *folder) {
    int number = inotify_add_watch(watcher.queue, folder, CHANGES);
    while (number >= 0 && watcher.owners.count <= (size_t)number)
        PUSH(watcher.owners, owner);
    return number >= 0;
}

void watch_folder(watch *watch, const char *folder) {
    pthread_mutex_lock(&watcher.lock);
    if (watcher.queue < 0)
        watcher.queue = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    bool has_all = true;
    for (folder_walk walk = start_walk(folder); has_all && next_in_walk(&walk);)
        has_all = !walk.at.is_leaving || add_folder(watch, walk.at.path);
    heed_events();
    watch->is_untouched = has_all;
    pthread_mutex_unlock(&watcher.lock);
}

void overlook_changes(watch *watch) {
    pthread_mutex_lock(&watcher.lock);
    heed_events();
    watch->is_untouched = true;
    pthread_mutex_unlock(&watcher.lock);
}

bool is_untouched(const watch *watch) {
    pthread_mutex_lock(&watcher.lock);
    heed_events();
    bool answer = watch->is_untouched;
    pthread_mutex_unlock(&watcher.lock);
    return answer;
}
