// Whether each finding stays when what the design leaves open is settled another way.
#pragma once

#include <string>

/// On the example engine, which must have been built there.
void expect_findings_on_example_engine(const std::string& program);
