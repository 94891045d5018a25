// The sentences that a benchmark run's reports make from its figures.
#pragma once

#include "bench/report/findings.h"
#include "bench/results.h"

// The alarms and the verdict, which open every report.
Findings bench_verdict(const Results *results);

// What opens the section of a group, which is given by its first case.
Findings group_findings(const Results *results, const CaseResult *first);

// The verdict, and then every group's findings.
Findings bench_findings(const Results *results);

// Such as "1.31 times as fast as #3 (1.20 to 1.43)".
Label pace_text(const Results *results, Ratio speedup, const CaseResult *other);

// Such as "The ladder, camera aerial".
Label group_title(const Case *subject);
