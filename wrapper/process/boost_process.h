// Boost.Process v1, which we use for the launch alone. v2 closes inherited descriptors, and that
// cuts make's jobserver. Only the launch-*.cpp files include this.
#pragma once

#include <boost/version.hpp>

#ifdef _WIN32
#include <winsock2.h>

#include <boost/winapi/handle_info.hpp>

// extend.hpp uses this annotation of Microsoft's, which MinGW lacks.
#if defined(__MINGW32__) && !defined(__kernel_entry)
#define __kernel_entry  // NOLINT(bugprone-reserved-identifier)
#endif
#endif

// Boost takes a current glibc to have no vfork, but it has, and starts a child sooner with it.
#if defined(__linux__) && !defined(BOOST_POSIX_HAS_VFORK)
#define BOOST_POSIX_HAS_VFORK 1
#endif

#include <algorithm>  // Some releases use these without including them.
#include <utility>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/extend.hpp>
#ifdef _WIN32
#include <boost/process/v1/cmd.hpp>
#else
#include <boost/process/v1/posix.hpp>
#endif
namespace linkdoctor {
namespace bp = boost::process::v1;
}
#else
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/extend.hpp>
#ifdef _WIN32
#include <boost/process/cmd.hpp>
#else
#include <boost/process/posix.hpp>
#endif
namespace linkdoctor {
namespace bp = boost::process;
}
#endif
