#pragma once

/// While it is set, every `new` of this program fails.
extern bool out_of_memory;
