// One pass of the validator, in which each token that it asks for is drawn by its read call's rules.
#pragma once
#include <cstdlib>
#include <map>

#include "driver.h"
#include "field.h"

namespace grid_judge {

// Identifies a token by its read call, and by how many tokens that call has read before it.
using Key = uint64_t;

enum Mode { SMALL, LARGE, PROBE };

struct Plan {
    Number seed = 0, mode = SMALL, most_bytes = 0, last_call = -1, ordinal = 0;
    // A read at this read call starts a test case.
    Number scope_call = -1;
    // For an input with no count of test cases: the read call that starts each test case (a round), and how many to
    // draw.
    Number round_call = -1, rounds = 0;
    vector<string> terminator;
    vector<Field> fields;
};

// The random choices of a pass. The search for a valid input changes these, and keeps the plan.
struct Choices {
    Random random;
    // How often a token has been drawn again.
    std::unordered_map<Key, int> redraws;
    // The lists' extents that an earlier pass found, by read call and test case.
    std::map<std::pair<int, Number>, Extent> extents;
    // The numbers that an earlier pass drew, by read call. The rule ECHO repeats them.
    std::map<int, vector<Number>> history;
};

struct Result {
    string text;
    Summary summary;
    // How many tokens were read and checks were passed before the first failure.
    Number progress = 0;
    Number failures = 0;
    bool is_too_large = false, wants_history = false;
    // The tokens that may be drawn again: all of a small input, and those of a large one that may have failed a check.
    vector<Key> suspects;
    // How many of the suspects are on the last line.
    size_t on_last_line = 0;
    std::map<std::pair<int, Number>, Extent> extents;
    std::map<int, vector<Number>> history;

    bool is_valid() const { return failures == 0 && !is_too_large; }

    bool has_wrong_extents() const {
        for (const auto &entry : extents) {
            for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
                const Number assumed = entry.second.assumed[dimension];
                if (assumed && assumed != entry.second.actual[dimension]) return true;
            }
        }
        return false;
    }
};

class Pass : public Reader {
    // On a line of up to this many tokens, any may be why a check has failed. On a longer one only the last is
    // suspected.
    static constexpr size_t LONGEST_RECORD = 8;
    // A large pass gives up after this many failures, if they are most of its checks. The second limit ends a loop that
    // reads nothing.
    static constexpr Number HOPELESS_FAILURES = 2000, MOST_FAILED_CHECKS = 5000;
    static constexpr int LINE_END_PERCENT = 30;

    Plan *plan = nullptr;
    const Choices *choices = nullptr;
    Result result;
    // For each read call, its entry in `result.extents` for the current test case.
    vector<Extent *> extents;
    vector<Key> line_keys;
    Number line = 0, scope = 0, scopes = 0, rounds = 0, tokens = 0, ordinal = 0, last_size = 1, failed_checks = 0;
    size_t terminated = 0;
    bool starts_line = true, is_terminating = false, has_met_last = false, line_has_size = false, has_failed = false;
    // Whether `skipBlanks` has asked for white space that is not written yet. The next token decides which kind.
    bool owes_blank = false;
    size_t marked_length = 0;

    Field &field(int call) {
        if (call >= int(plan->fields.size())) give_up();
        return plan->fields[call];
    }

    [[noreturn]] void give_up() {
        result.failures++;
        throw Stop{};
    }

    // The extent of the read call's list, as an earlier pass found it. With no such pass, the last size read is the
    // guess.
    Number extent(int call, Dimension dimension) {
        Number &assumed = extents[call]->assumed[dimension];
        if (assumed == 0) {
            const auto known = choices->extents.find({call, scope});
            assumed = std::max(1LL, known == choices->extents.end() ? last_size : known->second.actual[dimension]);
        }
        return assumed;
    }

    // Moves the read call on to the next cell of its list or table.
    void advance(int call) {
        List &list = field(call).list;
        if (list.scope != scope) {
            list = {};
            list.scope = scope;
            extents[call] = &result.extents[{call, scope}];
        }
        if (list.line != line) {
            list.line = line;
            list.row++;
            list.column = -1;
            if (field(call).has(BY_ROW) && !list.taken.empty()) list.taken = {};
        }
        Number *actual = extents[call]->actual;
        actual[ITEMS] = ++list.item + 1;
        actual[ROWS] = list.row + 1;
        actual[COLUMNS] = std::max(actual[COLUMNS], ++list.column + 1);
    }

    // Draws a power of two or of ten, a neighbour of one, or any number of a random magnitude.
    static Number scaled(Bounds bounds, Random &random) {
        const int base = random.chance(50) ? 2 : 10;
        const uint64_t largest = std::max(std::abs(bounds.high / base), std::abs(bounds.low / base));
        vector<Number> powers = {1};
        while (uint64_t(powers.back()) <= largest) powers.push_back(powers.back() * base);

        const Number power = powers[random.below(powers.size())];
        const Number size = random.chance(30) ? power + random.between(-1, 1) : random.between(power / base, power);
        const Number value = bounds.low < 0 && (bounds.high <= 0 || random.chance(50)) ? -size : size;
        return value == bounds.clamp(value) ? value : random.between(bounds.low, bounds.high);
    }

    // Draws another number of the input or a sum of some, sometimes off by one.
    Number echo(Random &random) {
        result.wants_history = true;
        if (choices->history.empty()) return 0;
        const vector<Number> &numbers = std::next(choices->history.begin(), random.below(choices->history.size()))->second;

        const Number last = numbers.size() - 1, kind = random.below(3);
        const Number from = kind == 0 ? 0 : random.between(0, last);
        const Number to = kind == 0 ? last : kind == 1 ? from : random.between(from, last);
        uint64_t sum = random.chance(60) ? 0 : random.between(-1, 1);
        for (Number index = from; index <= to; index++) sum += numbers[index];
        return sum;
    }

    // Draws a value by one rule. `rule` points to `length` numbers: the rule's kind, and then its arguments.
    Number by_rule(int call, const Number *rule, size_t length, Bounds bounds, Random &random) {
        Field &own = field(call);
        List &list = own.list;
        const Number *arguments = rule + 1;
        const bool is_by_row = own.has(BY_ROW);
        const Number place = is_by_row ? list.column : list.item;

        switch (rule[0]) {
        case BETWEEN: bounds = bounds.within(arguments[0], arguments[1]); break;
        case LOW: bounds = {bounds.above_low(arguments[0]), bounds.above_low(arguments[1])}; break;
        case HIGH: bounds = {bounds.below_high(arguments[1]), bounds.below_high(arguments[0])}; break;
        case PICK: return arguments[random.below(length - 1)];
        case LISTED: return arguments[own.reads % (length - 1)];
        case ALTERNATING: return (list.item == list.column ? list.item : list.row + list.column) % 2 ? bounds.high : bounds.low;
        case SCALED: return scaled(bounds, random);
        case ECHO: return echo(random);
        case OTHER_END: return own.other_end;
        case DIGIT: return bounds.above_low(std::exchange(ordinal, ordinal / arguments[0]) % arguments[0]);
        case RISING:
        case FALLING: {
            // Each item has its own share of the range.
            const Number count = extent(call, is_by_row ? COLUMNS : ITEMS);
            const long double share = (std::min<uint64_t>(bounds.width(), arguments[0]) + 1.0L) / count;
            const Number rank = std::min(count - 1, rule[0] == RISING ? place : std::max(0LL, count - 1 - place));
            return bounds.above_low(uint64_t(rank * share) + random.below(std::max<uint64_t>(share, 1)));
        }
        case PARENT:
            if (list.item == 0) return bounds.low;
            return bounds.below_high(extent(call, ITEMS) - 1) + parent_of(list.item, arguments[0], random);
        case EDGE: {
            Field &other = field(arguments[1]);
            bounds.high = std::max(bounds.high, other.list.scope == scope ? other.last_high : bounds.high);
            const Number vertices = std::min<uint64_t>(bounds.width(), INT_MAX) + 1;
            auto ends = list.edges.edge(list.item, extent(call, ITEMS), vertices, arguments[0], random);
            if (random.chance(arguments[2])) std::swap(ends.first, ends.second);
            other.other_end = bounds.low + ends.second;
            return bounds.low + ends.first;
        }
        case WINDING: {
            const Number margin = own.has(BORDER), row = list.row - margin;
            const Number gap = row % 4 == 1 ? extent(call, COLUMNS) - 1 - margin : margin;
            const bool is_last = list.row == extent(call, ROWS) - 1 - margin;
            return arguments[row % 2 == 1 && list.column != gap && !is_last];
        }
        }
        return random.between(bounds.low, bounds.high);
    }

    // Chooses which of the read call's rules applies to this token, and draws by it.
    Number by_rules(int call, Bounds bounds, int redraws, Random &random) {
        const Field &own = field(call);
        const vector<Number> &other = own.settings[OTHER], &usual = own.settings[USUAL];
        // A rule whose value has failed a check may be unable to pass it, so a token that is drawn again often ignores
        // the rule.
        if (redraws > 0 && !own.has(SIZE) && !usual.empty() && random.chance(60)) {
            const Number kind = random.below(3);
            if (kind == 0 && !own.has(AS_WORDS)) return usual[random.below(usual.size())];
            return random.between(bounds.low, kind == 1 ? bounds.above_low(3) : bounds.high);
        }
        if (redraws > 0 && own.has(SIZE) && plan->mode == SMALL && random.chance(50)) {
            return usual.empty() || random.chance(50) ? bounds.above_low(random.below(4)) : usual[random.below(usual.size())];
        }

        if (!other.empty() && random.chance(other[0])) return by_rule(call, &other[1], other.size() - 1, bounds, random);
        const vector<Number> &rule = own.settings[scope > 0 && own.has(LATER) ? LATER : MAIN];
        return rule.empty() ? bounds.low : by_rule(call, rule.data(), rule.size(), bounds, random);
    }

    // Chooses the cells of symbols such as a start and an exit: opposite corners half the time, and otherwise any.
    void place_marks(int call, Random random) {
        Field &own = field(call);
        const Number rows = extent(call, ROWS), columns = extent(call, COLUMNS);
        const Number margin = own.has(BORDER) && rows > 2 && columns > 2;
        const bool are_far = random.chance(50);
        for (size_t index = 0; index < own.settings[MARKS].size(); index++) {
            for (int tries = 0; tries < 8; tries++) {
                const bool is_in_corner = are_far && index < 2 && tries == 0;
                const auto along = [&](Number length) {
                    return is_in_corner ? (index ? length - 1 - margin : margin) : random.between(margin, length - 1 - margin);
                };
                const Number row = along(rows);
                if (own.list.marks.insert({row * columns + along(columns), own.settings[MARKS][index]}).second) break;
            }
        }
    }

    // Whether a setting such as BORDER or SYMMETRIC decides the current cell. If so, it sets `value`.
    bool is_fixed(int call, Number &value) {
        Field &own = field(call);
        const List &list = own.list;
        const Number row = list.row, column = list.column;
        const auto is_last_row = [&] { return row == extent(call, ROWS) - 1; };
        const auto is_last_column = [&] { return column == extent(call, COLUMNS) - 1; };
        if (own.has(MARKS) && list.item == 0) place_marks(call, choices->random.with(own.reads).with(~call));

        if (own.has(FIRST) && list.item == 0) value = own[FIRST];
        else if (own.has(LAST) && is_last_row() && is_last_column()) value = own[LAST];
        else if (own.has(MARKS) && list.marks.count(list.item)) value = list.marks.at(list.item);
        else if (own.has(DIAGONAL) && row == column) value = own[DIAGONAL];
        else if (own.has(BORDER) && (row == 0 || column == 0 || is_last_row() || is_last_column())) value = own[BORDER];
        else if (column < row && column < Number(list.cells.size()) && row < Number(list.cells[column].size())) value = list.cells[column][row];
        else return false;
        return true;
    }

    Number draw(int call, const Bounds declared) {
        advance(call);
        Field &own = field(call);
        const Key key = Key(call) << 40 | own.reads;
        const auto redrawn = choices->redraws.find(key);
        const int redraws = redrawn == choices->redraws.end() ? 0 : redrawn->second;
        Random random = choices->random.with(key).with(redraws);

        Bounds bounds = declared;
        if (own.has(WINDOW) && !own.has(AS_WORDS)) bounds = bounds.within(own[WINDOW], own.settings[WINDOW][1]);
        if (own.has(ORDER)) {
            const vector<Number> &order = own.settings[ORDER];
            const Number limit = uint64_t(field(order[0]).last) + order[1] * order[2];
            bounds = order[1] > 0 ? bounds.within(limit, LLONG_MAX) : bounds.within(LLONG_MIN, limit);
        }

        Number value = 0;
        if (!is_fixed(call, value)) {
            value = bounds.clamp(by_rules(call, bounds, redraws, random));
            const vector<Number> &excluded = own.settings[EXCLUDED];
            if (std::count(excluded.begin(), excluded.end(), value)) value = own[USUAL];
            if (own.has(UNEQUAL) && value == field(own[UNEQUAL]).last) value = value < bounds.high ? value + 1 : bounds.low;
            if (own.has(DISTINCT)) value = own.list.take(value, bounds, own.has(MAIN) && own[MAIN] == HIGH ? -1 : 1);
        }
        value = declared.clamp(value);

        if (own.has(SYMMETRIC)) {
            own.list.cells.resize(own.list.row + 1);
            own.list.cells.back().push_back(value);
        }
        if (own.has(SIZE)) last_size = value, line_has_size = true;
        if (plan->mode == SMALL) result.suspects.push_back(key), result.on_last_line++;
        if (plan->mode == LARGE && !own.has(SIZE)) {
            if (line_keys.size() > LONGEST_RECORD) line_keys.back() = key;
            else line_keys.push_back(key);
        }
        own.reads++;
        own.last_high = declared.high;
        has_met_last |= call == plan->last_call;
        return own.last = value;
    }

    bool is_after_token() const { return !starts_line && !owes_blank && result.text.back() != ' '; }

    // Does the bookkeeping before any token. Tells whether the token belongs to the terminator, such as a last `0 0`.
    bool begin_token(int call) {
        if (owes_blank) field(call).has(STARTS_LINE) ? line_end() : space();
        if (starts_line) {
            if (has_met_last) throw Stop{};
            line++;
            line_keys.clear();
            result.on_last_line = 0;
            line_has_size = false;
            if (call == plan->round_call && rounds++ >= plan->rounds && !plan->terminator.empty()) is_terminating = true;
        }
        if (call == plan->scope_call) scope = scopes++;
        starts_line = has_failed = false;
        tokens++;
        result.progress++;
        if (is_terminating && terminated == plan->terminator.size()) give_up();
        return is_terminating;
    }

    // Ends the pass unless the input has room for this many more bytes.
    void need(Number bytes) {
        if (Number(result.text.size()) + bytes <= plan->most_bytes) return;
        result.is_too_large = true;
        throw Stop{};
    }

    void put(const string &text) {
        need(text.size());
        result.text += text;
    }

    string letters(int call) {
        Field &own = field(call);
        const vector<Number> &alphabet = own.settings[ALPHABET];
        Bounds lengths = own.lengths;
        if (own.has(LENGTH_OF)) {
            // A text whose LENGTH_OF is its own length is a board's row. The first row is free, and the others follow
            // it.
            const Field &other = field(own[LENGTH_OF]);
            if (other.list.scope == scope || own[LENGTH_OF] != call + 1) lengths = lengths.within(other.last, other.last);
        }
        const Number length = draw(call + 1, lengths);
        need(length);

        string text;
        for (Number index = 0; index < length; index++) text += char(alphabet[draw(call, {0, Number(alphabet.size()) - 1})]);
        return text;
    }

  public:
    Result run(void (*validate)(), Plan &new_plan, const Choices &new_choices) {
        *this = {};
        plan = &new_plan;
        choices = &new_choices;
        ordinal = plan->ordinal;
        extents.resize(plan->fields.size());
        for (Field &each : plan->fields) each.list = {}, each.reads = each.last = 0;

        try {
            validate();
            if (owes_blank) line_end();
        } catch (Stop) {
        } catch (const std::exception &) {
            result.failures++;
        }
        return std::move(result);
    }

    Number number(int call, Number low, Number high, const char *) override {
        if (begin_token(call)) {
            put(plan->terminator[terminated]);
            return std::atoll(plan->terminator[terminated++].c_str());
        }
        if (low > high) give_up();
        const Number value = draw(call, {low, high});
        result.summary.add(call, value, high);
        if (plan->mode == SMALL && choices->history.empty()) result.history[call].push_back(value);
        put(to_string(value));
        return value;
    }

    string text(int call, const char *ends, const char *pattern) override {
        if (begin_token(call)) {
            put(plan->terminator[terminated]);
            return plan->terminator[terminated++];
        }
        Field &own = field(call);
        if (own.has(AS_WORDS) ? own.words.empty() : !own.has(ALPHABET)) give_up();
        own.read_pattern(pattern);
        if (!*ends) own.lengths = {1, 1};
        const string text = own.has(AS_WORDS) ? own.words[draw(call, {0, Number(own.words.size()) - 1})] : letters(call);
        result.summary.add_text(call, text, own.lengths.high);
        put(text);
        return text;
    }

    void space() override {
        put(" ");
        owes_blank = false;
    }

    void line_end() override {
        put("\n");
        starts_line = true;
        owes_blank = false;
    }

    void skip_blanks() override { owes_blank |= is_after_token(); }

    bool is_at_end() override { return rounds >= plan->rounds; }

    // A validator that looks ahead after a token lets the input decide where the line ends.
    char peek() override {
        if (!is_after_token()) return START_OF_A_TOKEN;
        return choices->random.with(tokens).chance(LINE_END_PERCENT) ? '\n' : ' ';
    }

    // A read call that never read a token of the authors' inputs has no alphabet, and reads only white space.
    bool has_letter_for(int call) override { return call < int(plan->fields.size()) && field(call).has(ALPHABET); }

    char separator() override { return is_after_token() ? ' ' : START_OF_A_TOKEN; }

    void mark() override { marked_length = result.text.size(); }

    void rewind() override {
        result.text.resize(marked_length);
        starts_line = result.text.empty() || result.text.back() == '\n';
    }

    // A small pass ends at its first failure. A large one goes on, to find all the tokens that must be drawn again. A
    // probe fails only on a check that follows a size on the same line.
    void check(bool holds) override {
        result.progress += holds;
        if (holds) return;
        // The validator may be in a loop that only a failed check would have ended.
        if (++failed_checks > MOST_FAILED_CHECKS + 4 * tokens) throw Stop{};
        if (has_failed) return;
        has_failed = true;
        if (plan->mode == SMALL || (line_has_size && (plan->mode == PROBE || line_keys.empty()))) give_up();
        if (plan->mode == PROBE) return;

        const size_t first = line_keys.size() > LONGEST_RECORD ? LONGEST_RECORD : 0;
        result.suspects.insert(result.suspects.end(), line_keys.begin() + first, line_keys.end());
        if (++result.failures > HOPELESS_FAILURES && result.failures > line / 2 + tokens / 4) throw Stop{};
    }
};

} // namespace grid_judge
