#include "platform/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

// macOS declares neither. It keeps a socket from raising a signal by an option.
extern char** environ;  // NOLINT(readability-redundant-declaration)
#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

namespace mote {

Result<std::unique_ptr<Process>> Process::start(const std::vector<std::string>& arguments, const Path& log) {
    // A socket and not a pipe, because writing to one that has closed need not raise a signal.
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return failure(std::generic_category().message(errno));
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
#ifdef SO_NOSIGPIPE
    const int on = 1;
    ::setsockopt(ends[1], SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = const_cast<char*>(arguments[i].c_str());
    pid_t id = 0;
    const int error = ::posix_spawnp(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    ::close(ends[0]);
    if (error == 0) return std::unique_ptr<Process>(new Process(id, ends[1]));
    ::close(ends[1]);
    return failure(std::generic_category().message(error));
}

Process::~Process() {
    if (id_ == 0) return;
    ::kill(static_cast<pid_t>(id_), SIGKILL);
    static_cast<void>(finish());
}

bool Process::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(static_cast<int>(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
    return true;
}

bool Process::finish() {
    ::close(static_cast<int>(input_));
    int status = 1;
    while (::waitpid(static_cast<pid_t>(id_), &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return status == 0;
}

}  // namespace mote
