#include "tools/rulebook/chapters.hpp"

#include <algorithm>

#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"

namespace floorproof::tools {

/// spec/rulebook/contents.json.in, with the chapters in it.
std::string_view embedded_rulebook();

namespace {

const Document& contents() {
  static const Document document{"the rulebook", std::string{embedded_rulebook()}};
  return document;
}

/// The shared catalogue, with the entries of an example's own.
Json catalogue_with(const Json* own) {
  Json whole = Json::object();
  for (const std::string_view key : {"kinds", "processes", "recipes", "types"}) {
    Json& section = whole.add(key, Json::object());
    for (const Json* const catalogue : {&shared_catalogue(), own})
      if (const Json* const part = catalogue == nullptr ? nullptr : catalogue->find(key))
        for (std::size_t i = 0; i < part->keys().size(); ++i)
          section.add(part->keys()[i], part->items()[i]);
  }
  state_order(whole, {"kinds", "recipes"});
  return whole;
}

std::vector<std::string> texts_under(const Node& node, std::string_view key) {
  const std::vector<Node> items = node.items_under(key);
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), &Node::text);
  return texts;
}

ClientScene read_client_scene(const Node& node) {
  node.with_keys({"drop", "render_seconds", "paste"});
  ClientScene scene{.paste = texts_under(node, "paste")};
  if (const auto drop = node.optional("drop")) scene.drop_percent = drop->whole(0, 99);
  if (const auto time = node.optional("render_seconds"))
    scene.render_time = time->time({}, seconds(limits::frame_seconds));
  return scene;
}

Example read_example(const std::string& id, const Node& node) {
  node.with_keys({"about", "floor", "book", "client", "shows", "plant"});
  const auto position = find_word(id, {rule_names.begin(), rule_names.end()});
  if (!position) node.fail("unknown rule " + quote(id));
  const std::optional<Node> book = node.optional("book");
  Example example{.rule = id_at<RuleId>(*position),
                  .about = node.required("about").text(),
                  .is_book = book.has_value(),
                  .written = (book ? *book : node.required("floor")).json(),
                  .shows = texts_under(node, "shows")};
  if (const auto client = node.optional("client")) example.client = read_client_scene(*client);
  if (const auto plant = node.optional("plant")) example.plant = plant->name();

  example.file =
      Json::object({{"format", number(current_format)}, {"about", id + ": " + example.about}});
  if (!book) example.file.add("catalogue", catalogue_with(example.written.find("catalogue")));
  for (std::size_t i = 0; i < example.written.keys().size(); ++i)
    if (example.written.keys()[i] != "catalogue")
      example.file.add(example.written.keys()[i], example.written.items()[i]);
  return example;
}

std::vector<Chapter> read_chapters() {
  std::vector<Chapter> all;
  for (const auto& [name, node] : Node{contents()}.required("chapters").entries()) {
    node.with_keys({"title", "about", "examples"});
    Chapter chapter{name, node.required("title").text(), node.required("about").text()};
    for (const auto& [id, example] : node.required("examples").entries())
      chapter.examples.push_back(read_example(id, example));
    all.push_back(std::move(chapter));
  }
  return all;
}

}  // namespace

const std::vector<Chapter>& chapters() {
  static const std::vector<Chapter> all = read_chapters();
  return all;
}

const Example* example_of(RuleId rule) {
  for (const Chapter& chapter : chapters())
    for (const Example& example : chapter.examples)
      if (example.rule == rule) return &example;
  return nullptr;
}

const Json& shared_catalogue() { return Node{contents()}.required("catalogue").json(); }

}  // namespace floorproof::tools
