#include "parsers/backends/common/sequence_alignment.h"

#include <algorithm>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace etscope {
namespace {

/// Capitals are landmarks, and dear to skip. Equal letters pair for nothing.
std::vector<SequenceItem> lettersAsItems(const std::string& letters) {
    std::vector<SequenceItem> items;
    for (const char letter : letters) {
        items.push_back(letter < 'a' ? SequenceItem{10, true} : SequenceItem{letter - 'a', false});
    }
    return items;
}

SequenceAlignment alignLetters(const std::string& events, const std::string& steps,
                               std::size_t* comparisons = nullptr) {
    return alignSequences(lettersAsItems(events), lettersAsItems(steps),
                          [&](std::size_t event, std::size_t step) {
                              if (comparisons != nullptr) {
                                  ++*comparisons;
                              }
                              return events[event] == steps[step] ? 0 : kCannotPair;
                          });
}

std::string randomLetters(std::mt19937& random, std::size_t count, const std::string& alphabet) {
    std::string letters;
    while (letters.size() < count) {
        letters += alphabet[random() % alphabet.size()];
    }
    return letters;
}

/// Tries every alignment, and notes what the cheapest ones do with each event; -1 is unpaired.
class EveryAlignment {
public:
    EveryAlignment(const std::string& events, const std::string& steps) : events_(events), steps_(steps) {
        extend(0, 0);
    }

    int cost = std::numeric_limits<int>::max();
    std::vector<std::set<int>> outcomes;

private:
    void extend(std::size_t step, int sum) {
        const std::size_t event = chosen_.size();
        if (step < steps_.size()) {
            extend(step + 1, sum + lettersAsItems(steps_)[step].skipCost);
        }
        if (event < events_.size()) {
            chosen_.push_back(-1);
            extend(step, sum + lettersAsItems(events_)[event].skipCost);
            if (step < steps_.size() && events_[event] == steps_[step]) {
                chosen_.back() = static_cast<int>(step);
                extend(step + 1, sum);
            }
            chosen_.pop_back();
        } else if (step == steps_.size() && sum <= cost) {
            outcomes.resize(sum < cost ? 0 : events_.size());
            outcomes.resize(events_.size());
            cost = sum;
            for (std::size_t at = 0; at < chosen_.size(); ++at) {
                outcomes[at].insert(chosen_[at]);
            }
        }
    }

    std::string events_;
    std::string steps_;
    std::vector<int> chosen_;
};

TEST_CASE("The alignment finds what trying every alignment finds", "[backends]") {
    std::mt19937 random(1);
    for (int round = 0; round < 150; ++round) {
        const std::string events = randomLetters(random, random() % 5, "ABabc");
        const std::string steps = randomLetters(random, random() % 6, "ABabc");
        CAPTURE(events, steps);
        const EveryAlignment truth(events, steps);
        const SequenceAlignment alignment = alignLetters(events, steps);
        REQUIRE(alignment.cost == truth.cost);
        for (std::size_t event = 0; event < events.size(); ++event) {
            const EventPairing& pairing = alignment.pairings[event];
            std::set<int> outcomes(pairing.steps.begin(), pairing.steps.end());
            if (pairing.maybeUnpaired) {
                outcomes.insert(-1);
            }
            REQUIRE(outcomes == truth.outcomes[event]);
            REQUIRE(outcomes.contains(alignment.example[event] ? static_cast<int>(*alignment.example[event])
                                                               : -1));
        }
    }
}

TEST_CASE("A long partition is aligned exactly in linear work, wherever its dropped steps lie",
          "[backends]") {
    std::mt19937 random(2);
    const std::string events = randomLetters(random, 2000, "ABC");
    // A third of the steps are dropped, all from the first half, and some in one long run.
    std::string steps(400, 'b');
    std::vector<std::size_t> truth;
    for (std::size_t event = 0; event < events.size(); ++event) {
        truth.push_back(steps.size());
        steps += events[event];
        steps += event < 600 ? "b" : "";
    }
    std::size_t comparisons = 0;
    const SequenceAlignment alignment = alignLetters(events, steps, &comparisons);
    CHECK(alignment.cost == 1000);
    CHECK(comparisons < 300 * events.size());
    std::vector<std::size_t> found;
    for (const EventPairing& pairing : alignment.pairings) {
        found.insert(found.end(), pairing.steps.begin(), pairing.steps.end());
    }
    CHECK(found == truth);
}

TEST_CASE("An alignment that strays to the band's edge pairs nothing", "[backends]") {
    // The true pairing lies 400 steps from where the landmarks put it.
    const SequenceAlignment alignment = alignLetters(std::string(400, 'A') + std::string(400, 'B'),
                                                     std::string(400, 'B') + std::string(400, 'C'));
    CHECK(std::ranges::none_of(alignment.pairings, &EventPairing::alwaysPaired));
    CHECK(std::ranges::none_of(alignment.pairings, &EventPairing::neverPaired));
}

}  // namespace
}  // namespace etscope
