#include "spec/format/html.hpp"

#include <fmt/format.h>

#include <cmath>

#include "spec/format/text.hpp"

namespace floorproof {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1d2530; --soft: #5b6675; --line: #e3e7ec; --paper: #fff;
  --bad: #b3261e; --link: #0b5cad; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaf0; --soft: #a3adbb; --line: #39424e;
  --paper: #14181e; --bad: #ff8a80; --link: #7db7f5; } }
body { font: 14px/1.4 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 16px; }
h1 { font-size: 16px; margin: 0; } h2 { font-size: 14px; }
p { color: var(--soft); margin: 4px 0 12px; } .fails { color: var(--bad); }
text { font-size: 11px; dominant-baseline: middle; pointer-events: none; fill: var(--ink); }
line { stroke: var(--line); }
)";

}  // namespace

std::string static_page(std::string_view title, std::string_view style, std::string_view body) {
  return fmt::format("{0}{1}</style>\n<title>{2}</title><h1>{2}</h1>\n{3}</html>\n", page_head,
                     style, xml_text(title), body);
}

double tick_spacing(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double times : {1, 2, 5})
    if (times * power >= least) return times * power;
  return 10 * power;
}

}  // namespace floorproof
