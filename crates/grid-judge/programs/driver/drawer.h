// Drawing inputs by plans, and repairing those that the validator's checks refuse.
//
// The request has a line `SETTING CALL NUMBER...` for each setting, and these:
//   scope CALL   terminator BYTE...   rounds CALL COUNT   plan SEED MODE MOST_BYTES LAST_CALL ORDINAL
// What comes before the first `plan` holds for all. For each plan it prints a summary, and then
// `valid BYTES` with the input, `refused` or `too-large`. A probe's input is left out.
#pragma once
#include <ctime>
#include <sstream>

#include "pass.h"

namespace grid_judge {

class Drawer : public Pass {
    static constexpr int SMALL_PASSES = 150, PASSES_BEFORE_A_RESTART = 40, LARGE_PASSES = 40;
    // A limit on the bytes that all the passes for one input write together.
    static constexpr Number SMALL_WORK = 60000, LARGE_WORK = 12000000;
    // A limit on the whole request's processor time, for a validator that is slow on any input. Plans that come after
    // it get no reply.
    static constexpr std::clock_t MOST_CLOCKS = 2 * CLOCKS_PER_SEC;

    void (*validate)();

    // Searches for a valid small input by hill climbing: a change is kept unless the validator then fails sooner.
    Result small_input(Plan &plan) {
        Random random{uint64_t(plan.seed)};
        Choices choices{random.with(1), {}, {}, {}};
        Result best = run(validate, plan, choices);
        if (best.wants_history) {
            choices.history = best.history;
            best = run(validate, plan, choices);
        }

        Number work = 0;
        bool has_tried_extents = false;
        for (int pass = 0, stalled = 0; !best.is_valid() && pass < SMALL_PASSES && work < SMALL_WORK; pass++) {
            Choices changed = choices;
            const bool restarts = best.is_too_large || best.suspects.empty() || stalled > PASSES_BEFORE_A_RESTART;
            if (restarts) {
                changed = {{random.next()}, {}, {}, choices.history};
            } else if (!has_tried_extents && best.has_wrong_extents()) {
                changed.extents = best.extents;
                has_tried_extents = true;
            } else {
                const size_t reaches[] = {1, std::max<size_t>(best.on_last_line, 1), best.suspects.size()};
                const Key key = best.suspects.rbegin()[random.below(reaches[random.below(3)])];
                changed.redraws[key] = 1 + pass;
            }

            Result next = run(validate, plan, changed);
            work += next.text.size();
            const bool has_gained = restarts || next.is_valid() || next.progress > best.progress;
            stalled = has_gained ? 0 : stalled + 1;
            has_tried_extents &= !has_gained;
            if (has_gained || next.progress == best.progress) choices = std::move(changed), best = std::move(next);
            if (std::clock() > MOST_CLOCKS) break;
        }
        return best;
    }

    // Searches for a valid large input. All tokens that failed a check are drawn again at once, pass after pass.
    Result large_input(Plan &plan) {
        Choices choices{Random{uint64_t(plan.seed)}.with(1), {}, {}, {}};
        Result result = run(validate, plan, choices);
        if (!result.is_too_large && result.has_wrong_extents()) {
            choices.extents = result.extents;
            result = run(validate, plan, choices);
        }

        Number work = 0, fewest = result.failures;
        for (int pass = 1; pass < LARGE_PASSES && work < LARGE_WORK && std::clock() < MOST_CLOCKS; pass++) {
            if (result.is_valid() || result.is_too_large || result.suspects.empty()) break;
            for (const Key key : result.suspects) choices.redraws[key] = pass;
            result = run(validate, plan, choices);
            // A pass with no fewer failures costs more, since drawing again never meets a rule about the whole input.
            work += result.text.size() * (result.failures < fewest ? 1 : 20);
            fewest = std::min(fewest, result.failures);
        }
        return result;
    }

    string reply_to(Plan &plan) {
        const Choices probing{{0}, {}, {}, {}};
        const Result result = plan.mode == SMALL ? small_input(plan) : plan.mode == LARGE ? large_input(plan) : run(validate, plan, probing);
        const string text = plan.mode == PROBE ? "" : result.text;
        const string ending = result.is_valid() ? "valid " + to_string(text.size()) + "\n" + text : result.is_too_large ? "too-large\n" : "refused\n";
        return result.summary.lines() + ending;
    }

    // Applies one line of the request to the plan.
    static void apply(const string &name, const vector<Number> &numbers, Plan &plan) {
        if (name == "scope") {
            plan.scope_call = numbers[0];
        } else if (name == "terminator") {
            plan.terminator.emplace_back(numbers.begin(), numbers.end());
        } else if (name == "rounds") {
            plan.round_call = numbers[0], plan.rounds = numbers[1];
        } else if (name == "plan") {
            plan.seed = numbers[0], plan.mode = numbers[1], plan.most_bytes = numbers[2];
            plan.last_call = numbers[3], plan.ordinal = numbers[4];
        } else {
            // A text's length has the next read call's number, so there must be room for that too.
            plan.fields.resize(std::max<size_t>(plan.fields.size(), numbers[0] + 2));
            Field &field = plan.fields[numbers[0]];
            const int setting = std::stoi(name);
            if (setting == WORD) field.words.emplace_back(numbers.begin() + 1, numbers.end());
            else field.settings[setting].assign(numbers.begin() + 1, numbers.end());
        }
    }

  public:
    explicit Drawer(void (*validate)()) : validate(validate) {}

    string serve(const string &request) {
        Plan common, plan;
        bool has_plan = false;
        string reply;
        std::istringstream lines(request);
        for (string line, name; std::getline(lines, line) && std::clock() < MOST_CLOCKS;) {
            std::istringstream words(line);
            words >> name;
            vector<Number> numbers;
            for (Number number; words >> number;) numbers.push_back(number);

            if (name == "plan") {
                if (has_plan) reply += reply_to(plan);
                plan = common;
                has_plan = true;
            }
            apply(name, numbers, has_plan ? plan : common);
        }
        return lines.eof() && has_plan ? reply + reply_to(plan) : reply;
    }
};

} // namespace grid_judge
