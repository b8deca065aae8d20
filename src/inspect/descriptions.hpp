// The description of any operation, for tools that need nothing else of the library.
#pragma once

#include "base/any_desc.hpp"
