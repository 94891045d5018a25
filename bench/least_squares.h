// A linear fit with a few terms, some of which may depend on the others.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_FIT_TERMS = 9 };

typedef struct FitRow {
    double terms[MAX_FIT_TERMS];
    double value;
    double scale; // the row's error counts in units of this
} FitRow;

// Sets of terms have a bit for each.
typedef struct Fit {
    unsigned used;                      // those asked for, less any that earlier ones account for
    unsigned independent;               // of the rest, those that the used ones do not account for
    double coefficients[MAX_FIT_TERMS]; // 0 for a term that is not used
    double variances[MAX_FIT_TERMS];    // of the coefficients, judged by the residuals
    int degrees_of_freedom;             // with 0 there are no variances
} Fit;

Fit fit_least_squares(const FitRow *rows, size_t count, unsigned terms);

double fit_predict(const Fit *fit, const FitRow *row);
