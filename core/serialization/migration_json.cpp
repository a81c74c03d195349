#include "core/serialization/migration_json.hpp"

namespace ringshift {

Json toJson(const KeyFileLayout& layout) {
  return Json::object()
      .set("format", layout.format)
      .set("field", layout.field)
      .set("header", layout.hasHeader)
      .set("requests", layout.hasRequests)
      .set("columns", Json::array(layout.columns));
}

Json toJson(const KeyTexts& keys) { return Json::array(keys.texts); }

Json toJson(const KeyOwners& keys) {
  return Json::object().set("lines", keys.lines).set("owners", Json::array(keys.owners));
}

Json toJson(const KeyPreview& preview) {
  Json keys = Json::array();
  for (const SplitKey& key : preview.keys) {
    keys.push(Json::object()
                  .set("before", key.prefix)
                  .set("hashed", key.hashedPart)
                  .set("after", key.suffix));
  }
  return Json::object()
      .set("keys", keys)
      .set("counted", preview.sampleSize)
      .set("distinct", preview.distinctKeyCount);
}

Json toJson(const MovedKeysSummary& summary) {
  return Json::object().set("moved", summary.movedKeyCount).set("mayRepeat", summary.mayRepeat);
}

Json toJson(const MovedKeyRows& movedKeys) {
  Json rows = Json::array();
  for (const MovedKey& row : movedKeys.rows) {
    rows.push(Json::array().push(row.key).push(row.from).push(row.to));
  }
  return rows;
}

Json toJson(const MovedRangeList& list) {
  if (!list.ranges) {
    return Json::object().set("ranges", nullptr);
  }
  Json ranges = Json::array();
  for (const MovedRange& range : *list.ranges) {
    ranges.push(Json::object()
                    .set("first", list.space.toInt64Value(range.first))
                    .set("last", list.space.toInt64Value(range.last))
                    .set("from", list.before->getIdentity(range.from))
                    .set("to", list.after->getIdentity(range.to)));
  }
  return Json::object().set("ranges", ranges);
}

}  // namespace ringshift
