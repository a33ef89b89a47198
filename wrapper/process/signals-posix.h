// Signal handlers only take notes and pass signals on. They wake the poll loops through a pipe.
#pragma once

#include <sys/types.h>

namespace linkdoctor {

// Signals sent to us go on to this process; 0 stops that.
void forward_signals_to(pid_t child);

// Readable after any signal, the end of a child included. -1 if no pipe could be made.
int wakeup_descriptor();
void clear_wakeup();

// Since the last call: whether the terminal changed size, and whether we were stopped and
// continued.
bool window_was_resized();
bool was_continued();

// Gives every signal the action that we inherited. Safe between vfork and exec.
void restore_inherited_signal_actions();

}  // namespace linkdoctor
