// We must see a child's output, and the child must not notice. How depends on where a stream leads:
//  - A file stays the child's own, and we read it back as it grows.
//  - A terminal is replaced by a pseudo-terminal.
//  - Anything else is replaced by a pipe. Two streams to one place share it, and keep their order.
//    When the reader goes away we close our end too, so the child gets its SIGPIPE.
// We end when the child does. If its children still hold the pipe (mold forks), a process of ours
// stays behind to pass on what they write.

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "wrapper/process/destination-posix.h"
#include "wrapper/process/launch-posix.h"
#include "wrapper/process/process.h"
#include "wrapper/process/signals-posix.h"
#include "wrapper/process/terminal-posix.h"

namespace linkdoctor {
namespace {

// Not open, or only held by reserve_standard_streams().
bool is_closed(int stream) {
  return fcntl(stream, F_GETFD) != 0;
}

// One of our streams, and how we see what the child writes to it.
struct Channel {
  int destination = -1;
  Pipe pipe;
  std::optional<PseudoTerminal> terminal;  // Whose two sides `pipe` then holds.
  FollowedFile file;                       // In place of a pipe.

  void close() {
    terminal.reset();
    pipe.read_end.close();
  }
};

Channel open_channel(int destination, const Launch& launch) {
  if (is_closed(destination)) return {};
  Channel channel{destination};
  if (needs_direct_writes(destination, launch)) {
    channel.file = FollowedFile(destination);
    return channel;
  }
  channel.terminal = PseudoTerminal::open_for(destination, channel.pipe);
  if (!channel.terminal) channel.pipe = make_pipe();
  make_nonblocking(channel.pipe.read_end);
  return channel;
}

class Relay {
 public:
  Relay(const Launch& launch, const OutputObserver& observe) : launch_(launch), observe_(&observe) {
    channels_[0] = open_channel(STDOUT_FILENO, launch);
    shared_ = !is_closed(STDOUT_FILENO) && !is_closed(STDERR_FILENO) &&
              are_same_file(STDOUT_FILENO, STDERR_FILENO);
    if (!shared_) channels_[1] = open_channel(STDERR_FILENO, launch);
  }

  Exit run() {
    const int output = channels_[0].pipe.write_end.get();
    const int error = shared_ ? output : channels_[1].pipe.write_end.get();
    Child child(launch_, {.streams = {-1, output, error}, .signal_if_orphaned = SIGKILL});
    child_ = &child;
    for (Channel& channel : channels_) channel.pipe.write_end.close();
    while ((is_open() || needs_polling()) && !child.has_ended()) pass_on_next();
    child.wait();
    for (Channel& channel : channels_) {
      attend_to(channel, false);
      drain(channel);
    }
    if (is_open() && fork() == 0) stay_behind();
    Exit exit = child.exit();
    exit.output_error = output_error_;
    if (output_error_ && exit.status == 0) exit.status = 1;
    return exit;
  }

 private:
  bool is_open() const { return channels_[0].pipe.read_end || channels_[1].pipe.read_end; }

  // Nothing signals that a file has grown, or that a terminal's modes have changed.
  bool needs_polling() const {
    return std::any_of(channels_.begin(), channels_.end(),
                       [](const Channel& channel) { return channel.file || channel.terminal; });
  }

  void pass_on_next() {
    const auto reader_of = [](const Channel& channel) {
      return channel.pipe.read_end ? channel.destination : -1;
    };
    // The destinations are polled for no event, which still reports a reader that has gone.
    pollfd watched[] = {{channels_[0].pipe.read_end.get(), POLLIN, 0},
                        {channels_[1].pipe.read_end.get(), POLLIN, 0},
                        {reader_of(channels_[0]), 0, 0},
                        {reader_of(channels_[1]), 0, 0},
                        {child_ != nullptr ? wakeup_descriptor() : -1, POLLIN, 0}};
    // The longer limit matters only if SIGCHLD was blocked when we started.
    poll(watched, std::size(watched), child_ == nullptr ? -1 : needs_polling() ? 20 : 250);
    if (watched[4].revents != 0) clear_wakeup();
    const bool resized = window_was_resized();
    const bool continued = was_continued();
    for (size_t i = 0; i < channels_.size(); ++i) {
      Channel& channel = channels_[i];
      if (resized && channel.terminal) channel.terminal->copy_size();
      attend_to(channel, continued);
      if (watched[i].revents != 0) pass_on(channel);
      if (watched[i + 2].revents != 0) channel.close();
    }
  }

  void attend_to(Channel& channel, bool continued) {
    if (observe_ == nullptr) return;
    channel.file.catch_up(*observe_);
    if (!channel.terminal) return;
    channel.terminal->copy_modes(continued);
    channel.terminal->pass_on_keys();
  }

  // Returns how many bytes there were.
  size_t pass_on(Channel& channel) {
    char buffer[65536];
    const ssize_t count = read(channel.pipe.read_end.get(), buffer, sizeof buffer);
    // A pseudo-terminal ends with EIO.
    const bool has_ended = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
    // A prompt must not show before the modes that were set for it.
    if (channel.terminal && child_ != nullptr) channel.terminal->copy_modes(false);
    if (has_ended) channel.close();
    if (count <= 0) return 0;
    const std::string_view bytes(buffer, count);
    const int error = deliver(channel.destination, bytes);
    if (error == EPIPE) {
      channel.close();
    } else if (error != 0 && channel.destination == STDOUT_FILENO) {
      // A full disk must not become a SIGPIPE, so the child goes on. Tools do not fail for a
      // message that they could not print on standard error.
      output_error_.assign(error, std::generic_category());
    }
    if (observe_ != nullptr) (*observe_)(bytes);
    return bytes.size();
  }

  // Returns an error number, or 0.
  int deliver(int destination, std::string_view bytes) {
    while (!bytes.empty()) {
      size_t size = bytes.size();
      // Told to stop, the bare child would be gone by now even if its reader had stalled.
      if (was_interrupted() && child_ != nullptr && child_->has_ended()) {
        if (!wait_until_ready(destination, POLLOUT, 1000)) return EPIPE;
        size = std::min<size_t>(size, 512);
      }
      const ssize_t count = write(destination, bytes.data(), size);
      if (count >= 0) {
        bytes.remove_prefix(count);
      } else if (errno == EAGAIN) {
        wait_until_ready(destination, POLLOUT);
      } else if (errno != EINTR) {
        return errno;
      }
    }
    return 0;
  }

  // What the child left fits in a pipe. Anything beyond that is from its children.
  void drain(Channel& channel) {
    constexpr size_t largest_pipe = size_t{1} << 20;
    for (size_t total = 0; channel.pipe.read_end && total <= largest_pipe;) {
      const size_t count = pass_on(channel);
      if (count == 0) break;
      total += count;
    }
  }

  // Whoever waits for the end of one of our descriptors must not wait for this process, unless
  // the child's children hold that stream too.
  [[noreturn]] void stay_behind() {
    child_ = nullptr;
    observe_ = nullptr;
    restore_inherited_signal_actions();
    for (int number = 0; number < 1024; ++number) {
      if (!is_in_use(number)) close(number);
    }
    while (is_open()) {
      pass_on_next();
      for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (!is_in_use(stream)) close(stream);
      }
    }
    _exit(0);
  }

  bool is_in_use(int number) const {
    return std::any_of(channels_.begin(), channels_.end(), [&](const Channel& channel) {
      return channel.pipe.read_end &&
             (number == channel.destination || number == channel.pipe.read_end.get());
    });
  }

  const Launch& launch_;
  const OutputObserver* observe_;
  Child* child_ = nullptr;
  std::array<Channel, 2> channels_;
  bool shared_ = false;
  std::error_code output_error_;
};

}  // namespace

Exit run_transparent(const Launch& launch, const OutputObserver& observe) {
  return Relay(launch, observe).run();
}

Exit run_unobserved(const Launch& launch) {
  Child child(launch, {.signal_if_orphaned = SIGKILL});
  child.wait();
  return child.exit();
}

}  // namespace linkdoctor
