#pragma once

#include <texwrap/progress.hpp>

namespace texwrap::os {

/// While one lives, Ctrl-C and its kin cancel the work instead of ending the process, so that half-written
/// files are removed. The signal takes its usual course once this is destroyed. There may be one at a time.
class DeferredInterrupts {
public:
    explicit DeferredInterrupts(Progress& progress);
    DeferredInterrupts(const DeferredInterrupts&) = delete;
    DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
    ~DeferredInterrupts();
};

/// Makes a write past the limit on file size an ordinary error, as one to a full disk is.
void survive_file_size_limit();

}  // namespace texwrap::os
