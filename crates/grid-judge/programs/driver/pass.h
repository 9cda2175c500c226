// One pass of the validator, in which each token that it asks for is drawn by its site's rules.
#pragma once
#include <cstdlib>
#include <map>

#include "driver.h"
#include "field.h"

namespace grid_judge {

// A token, by its site and how many that site has read before it.
using Key = uint64_t;

enum Mode { SMALL, LARGE, PROBE };

struct Plan {
    Number seed = 0, mode = SMALL, most_bytes = 0, last_site = -1, ordinal = 0;
    // A read at this site starts a test case.
    Number scope_site = -1;
    // For an input that no number counts: the site that starts a round, and how many there are.
    Number round_site = -1, rounds = 0;
    vector<string> terminator;
    vector<Field> fields;
};

// All that decides a pass, beside the plan. The search for a valid input changes it.
struct Choices {
    Random random;
    // How often a token has been drawn again.
    std::unordered_map<Key, int> redraws;
    // By site and test case.
    std::map<std::pair<int, Number>, Extent> extents;
    // By site, the numbers of an earlier pass.
    std::map<int, vector<Number>> history;
};

struct Result {
    string text;
    Summary summary;
    // Tokens read and checks passed, before the first failure.
    Number progress = 0;
    Number failures = 0;
    bool is_too_large = false, wants_history = false;
    // In a small input all tokens, and in a large one those that may have failed a check.
    vector<Key> suspects;
    // How many of those are on the last line.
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
    // Any token of a line this short may be why a check has failed.
    static constexpr size_t LONGEST_RECORD = 8;
    // A large pass ends once this many checks have failed, and they are most of it.
    static constexpr Number HOPELESS_FAILURES = 2000, MOST_FAILED_CHECKS = 5000;

    Plan *plan = nullptr;
    const Choices *choices = nullptr;
    Result result;
    // Each site's entry in the result, for this test case.
    vector<Extent *> extents;
    vector<Key> line_keys;
    Number line = 0, scope = 0, scopes = 0, rounds = 0, tokens = 0, ordinal = 0, last_size = 1, failed_checks = 0;
    size_t terminated = 0;
    bool starts_line = true, is_terminating = false, has_met_last = false, line_has_size = false, has_failed = false;

    Field &field(int site) {
        if (site >= int(plan->fields.size())) give_up();
        return plan->fields[site];
    }

    [[noreturn]] void give_up() {
        result.failures++;
        throw Stop{};
    }

    // The length of the site's list, as an earlier pass found it. A guess is the last size.
    Number extent(int site, Dimension dimension) {
        Number &assumed = extents[site]->assumed[dimension];
        if (assumed == 0) {
            const auto known = choices->extents.find({site, scope});
            assumed = std::max(1LL, known == choices->extents.end() ? last_size : known->second.actual[dimension]);
        }
        return assumed;
    }

    void advance(int site) {
        List &list = field(site).list;
        if (list.scope != scope) {
            list = {};
            list.scope = scope;
            extents[site] = &result.extents[{site, scope}];
        }
        if (list.line != line) {
            list.line = line;
            list.row++;
            list.column = -1;
            if (field(site).has(BY_ROW) && !list.taken.empty()) list.taken = {};
        }
        Number *actual = extents[site]->actual;
        actual[ITEMS] = ++list.item + 1;
        actual[ROWS] = list.row + 1;
        actual[COLUMNS] = std::max(actual[COLUMNS], ++list.column + 1);
    }

    // A power of two or of ten, a neighbour of one, or any number of some magnitude.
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

    // Another number of the input or a sum of some, or one off.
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

    // The `rule` is its kind, and then its arguments.
    Number by_rule(int site, const Number *rule, size_t length, Bounds bounds, Random &random) {
        Field &own = field(site);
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
            const Number count = extent(site, is_by_row ? COLUMNS : ITEMS);
            const long double share = (std::min<uint64_t>(bounds.width(), arguments[0]) + 1.0L) / count;
            const Number rank = std::min(count - 1, rule[0] == RISING ? place : std::max(0LL, count - 1 - place));
            return bounds.above_low(uint64_t(rank * share) + random.below(std::max<uint64_t>(share, 1)));
        }
        case PARENT:
            if (list.item == 0) return bounds.low;
            return bounds.below_high(extent(site, ITEMS) - 1) + parent_of(list.item, arguments[0], random);
        case EDGE: {
            Field &other = field(arguments[1]);
            bounds.high = std::max(bounds.high, other.list.scope == scope ? other.last_high : bounds.high);
            const Number vertices = std::min<uint64_t>(bounds.width(), INT_MAX) + 1;
            auto ends = list.edges.edge(list.item, extent(site, ITEMS), vertices, arguments[0], random);
            if (random.chance(arguments[2])) std::swap(ends.first, ends.second);
            other.other_end = bounds.low + ends.second;
            return bounds.low + ends.first;
        }
        case WINDING: {
            const Number margin = own.has(BORDER), row = list.row - margin;
            const Number gap = row % 4 == 1 ? extent(site, COLUMNS) - 1 - margin : margin;
            const bool is_last = list.row == extent(site, ROWS) - 1 - margin;
            return arguments[row % 2 == 1 && list.column != gap && !is_last];
        }
        }
        return random.between(bounds.low, bounds.high);
    }

    Number by_rules(int site, Bounds bounds, int redraws, Random &random) {
        const Field &own = field(site);
        const vector<Number> &other = own.settings[OTHER], &usual = own.settings[USUAL];
        // A rule that has failed a check may be unable to pass it.
        if (redraws > 0 && !own.has(SIZE) && !usual.empty() && random.chance(60)) {
            const Number kind = random.below(3);
            if (kind == 0 && !own.has(AS_WORDS)) return usual[random.below(usual.size())];
            return random.between(bounds.low, kind == 1 ? bounds.above_low(3) : bounds.high);
        }
        if (redraws > 0 && own.has(SIZE) && plan->mode == SMALL && random.chance(50)) {
            return usual.empty() || random.chance(50) ? bounds.above_low(random.below(4)) : usual[random.below(usual.size())];
        }

        if (!other.empty() && random.chance(other[0])) return by_rule(site, &other[1], other.size() - 1, bounds, random);
        const vector<Number> &rule = own.settings[scope > 0 && own.has(LATER) ? LATER : MAIN];
        return rule.empty() ? bounds.low : by_rule(site, rule.data(), rule.size(), bounds, random);
    }

    // Symbols such as a start and an exit: in opposite corners, or anywhere.
    void place_marks(int site, Random random) {
        Field &own = field(site);
        const Number rows = extent(site, ROWS), columns = extent(site, COLUMNS);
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

    // Whether the table's shape decides this cell.
    bool is_fixed(int site, Number &value) {
        Field &own = field(site);
        const List &list = own.list;
        const Number row = list.row, column = list.column;
        const auto is_last_row = [&] { return row == extent(site, ROWS) - 1; };
        const auto is_last_column = [&] { return column == extent(site, COLUMNS) - 1; };
        if (own.has(MARKS) && list.item == 0) place_marks(site, choices->random.with(own.reads).with(~site));

        if (own.has(FIRST) && list.item == 0) value = own[FIRST];
        else if (own.has(LAST) && is_last_row() && is_last_column()) value = own[LAST];
        else if (own.has(MARKS) && list.marks.count(list.item)) value = list.marks.at(list.item);
        else if (own.has(DIAGONAL) && row == column) value = own[DIAGONAL];
        else if (own.has(BORDER) && (row == 0 || column == 0 || is_last_row() || is_last_column())) value = own[BORDER];
        else if (column < row && column < Number(list.cells.size()) && row < Number(list.cells[column].size())) value = list.cells[column][row];
        else return false;
        return true;
    }

    Number draw(int site, const Bounds declared) {
        advance(site);
        Field &own = field(site);
        const Key key = Key(site) << 40 | own.reads;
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
        if (!is_fixed(site, value)) {
            value = bounds.clamp(by_rules(site, bounds, redraws, random));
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
        has_met_last |= site == plan->last_site;
        return own.last = value;
    }

    // Tells whether the token is one of the terminator's.
    bool begin_token(int site) {
        if (starts_line) {
            if (has_met_last) throw Stop{};
            line++;
            line_keys.clear();
            result.on_last_line = 0;
            line_has_size = false;
            if (site == plan->round_site && rounds++ >= plan->rounds && !plan->terminator.empty()) is_terminating = true;
        }
        if (site == plan->scope_site) scope = scopes++;
        starts_line = has_failed = false;
        tokens++;
        result.progress++;
        if (is_terminating && terminated == plan->terminator.size()) give_up();
        return is_terminating;
    }

    void need(Number bytes) {
        if (Number(result.text.size()) + bytes <= plan->most_bytes) return;
        result.is_too_large = true;
        throw Stop{};
    }

    void put(const string &text) {
        need(text.size());
        result.text += text;
    }

    string letters(int site) {
        Field &own = field(site);
        const vector<Number> &alphabet = own.settings[ALPHABET];
        Bounds lengths = own.lengths;
        if (own.has(LENGTH_OF)) {
            // It may be as long as its own first row.
            const Field &other = field(own[LENGTH_OF]);
            if (other.list.scope == scope || own[LENGTH_OF] != site + 1) lengths = lengths.within(other.last, other.last);
        }
        const Number length = draw(site + 1, lengths);
        need(length);

        string text;
        for (Number index = 0; index < length; index++) text += char(alphabet[draw(site, {0, Number(alphabet.size()) - 1})]);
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
        } catch (Stop) {
        } catch (const std::exception &) {
            result.failures++;
        }
        return std::move(result);
    }

    Number number(int site, Number low, Number high, const char *) override {
        if (begin_token(site)) {
            put(plan->terminator[terminated]);
            return std::atoll(plan->terminator[terminated++].c_str());
        }
        if (low > high) give_up();
        const Number value = draw(site, {low, high});
        result.summary.add(site, value, high);
        if (plan->mode == SMALL && choices->history.empty()) result.history[site].push_back(value);
        put(to_string(value));
        return value;
    }

    string text(int site, const char *, const char *pattern) override {
        if (begin_token(site)) {
            put(plan->terminator[terminated]);
            return plan->terminator[terminated++];
        }
        Field &own = field(site);
        if (own.has(AS_WORDS) ? own.words.empty() : !own.has(ALPHABET)) give_up();
        own.read_pattern(pattern);
        const string text = own.has(AS_WORDS) ? own.words[draw(site, {0, Number(own.words.size()) - 1})] : letters(site);
        result.summary.add_text(site, text, own.lengths.high);
        put(text);
        return text;
    }

    void space() override { put(" "); }

    void line_end() override {
        put("\n");
        starts_line = true;
    }

    bool is_at_end() override { return rounds >= plan->rounds; }

    bool is_at_line_end() override { return !starts_line && choices->random.with(tokens).chance(30); }

    // A small pass ends at its first failure. A large one goes on, to find all that are to be drawn
    // again. A probe asks only whether the sizes are allowed.
    void check(bool holds) override {
        result.progress += holds;
        if (holds) return;
        // A loop that only a failed check would have ended.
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
