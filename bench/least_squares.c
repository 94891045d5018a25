#include "bench/least_squares.h"

#include <math.h>

enum { VALUE = MAX_FIT_TERMS, SIDE };

// A term adds nothing when the others leave less than this share of its sum of squares.
static const double DEPENDENT = 1e-6;

// Goodnight's sweep: one step of inverting the sums of products in place. After the terms are
// swept, their block is the inverse, the last column has their coefficients, and the rest of the
// diagonal has the sums of squares that they leave unexplained.
static void sweep(double sums[SIDE][SIDE], int term) {
    double pivot = sums[term][term];
    for (int column = 0; column < SIDE; column++) {
        sums[term][column] /= pivot;
    }
    for (int row = 0; row < SIDE; row++) {
        if (row == term) {
            continue;
        }
        double factor = sums[row][term];
        for (int column = 0; column < SIDE; column++) {
            sums[row][column] -= factor * sums[term][column];
        }
        sums[row][term] = -factor / pivot;
    }
    sums[term][term] = 1 / pivot;
}

static double scaled(const FitRow *row, int column) {
    return (column == VALUE ? row->value : row->terms[column]) / row->scale;
}

Fit fit_least_squares(const FitRow *rows, size_t count, unsigned terms) {
    double sums[SIDE][SIDE] = {0};
    for (size_t i = 0; i < count; i++) {
        for (int a = 0; a < SIDE; a++) {
            for (int b = 0; b < SIDE; b++) {
                sums[a][b] += scaled(&rows[i], a) * scaled(&rows[i], b);
            }
        }
    }
    double least[MAX_FIT_TERMS];
    for (int term = 0; term < MAX_FIT_TERMS; term++) {
        least[term] = sums[term][term] * DEPENDENT;
    }
    Fit fit = {.degrees_of_freedom = (int)count};
    for (int term = 0; term < MAX_FIT_TERMS; term++) {
        if (terms >> term & 1 && sums[term][term] > least[term]) {
            sweep(sums, term);
            fit.used |= 1U << term;
            fit.degrees_of_freedom--;
        }
    }
    double spread = fmax(sums[VALUE][VALUE], 0) / fmax(fit.degrees_of_freedom, 1);
    for (int term = 0; term < MAX_FIT_TERMS; term++) {
        if (fit.used >> term & 1) {
            fit.coefficients[term] = sums[term][VALUE];
            fit.variances[term] = sums[term][term] * spread;
        } else if (sums[term][term] > least[term]) {
            fit.independent |= 1U << term;
        }
    }
    return fit;
}

double fit_predict(const Fit *fit, const FitRow *row) {
    double value = 0;
    for (int term = 0; term < MAX_FIT_TERMS; term++) {
        value += fit->coefficients[term] * row->terms[term];
    }
    return value;
}
