// A sorter has one observer for life. This one passes each event on to those that are attached just now.
#pragma once

#include <inspect/stages.hpp>

#include <exception>
#include <utility>
#include <vector>

namespace glsort::tool {

class Observers : public detail::Observer {
public:
    /// Attaches an observer, after the others, for as long as it lives.
    class Attachment {
    public:
        Attachment(Observers& observers, Observer& observer) : observers_(observers) {
            observers.add(observer);
        }
        Attachment(const Attachment&) = delete;
        Attachment& operator=(const Attachment&) = delete;
        ~Attachment() { observers_.members_.pop_back(); }

    private:
        Observers& observers_;
    };

    void add(Observer& observer) { members_.push_back(&observer); }

    /// Throws what an observer threw. The library would have taken that for a lack of memory, and the case
    /// for one to skip.
    void rethrow_error() {
        if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    }

    void before_plan(const detail::Run& run) override { tell(&Observer::before_plan, run); }
    void before_stage(const detail::Run& run, const detail::Step& step) override {
        tell(&Observer::before_stage, run, step);
    }
    void after_stage(const detail::Run& run, const detail::Step& step) override {
        tell(&Observer::after_stage, run, step);
    }
    void after_plan(const detail::Run& run) override { tell(&Observer::after_plan, run); }

private:
    template <class Event, class... Arguments>
    void tell(Event event, const Arguments&... arguments) {
        try {
            for (Observer* member : members_)
                (member->*event)(arguments...);
        } catch (const std::logic_error&) {
            error_ = std::current_exception();
        }
    }

    std::exception_ptr error_;
    std::vector<Observer*> members_;
};

} // namespace glsort::tool
