#pragma once

#include <stdexcept>

namespace etscope {

/// A failure that the user can act on. The message is one line: the file, the cause and the remedy.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Bytes that a parser cannot accept. Parsers know no paths, so their caller adds the file's name.
class FormatError : public Error {
public:
    using Error::Error;
};

/// The user stopped the work.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace etscope
