#pragma once

#include "core/analysis/key_file_layout.hpp"
#include "core/analysis/key_owners.hpp"
#include "core/analysis/key_preview.hpp"
#include "core/analysis/key_texts.hpp"
#include "core/analysis/moved_keys.hpp"
#include "core/analysis/moved_ranges.hpp"
#include "core/serialization/json.hpp"

namespace ringshift {

Json toJson(const KeyFileLayout& layout);
Json toJson(const KeyOwners& keys);
Json toJson(const KeyPreview& preview);
Json toJson(const KeyTexts& keys);
Json toJson(const MovedKeysSummary& summary);
Json toJson(const MovedKeyRows& movedKeys);
Json toJson(const MovedRangeList& list);

}  // namespace ringshift
