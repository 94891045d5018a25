// The windows that are drawn on a box, near or far.

#ifdef HIGH_QUALITY
// Metres of glass along a row, from cell 0 to a place that is `offset` from the middle of `cell`.
float glass_before(float offset, float reach, int rhythm, int cell) {
    float cells = floor(offset * (1.0 / CELL) + 0.5);
    cell += int(cells);
    float panes = 8.0 * (float(cell >> 3) * window_columns(rhythm) + window_columns(rhythm & ((1 << (cell & 7)) - 1)));
    return 2.0 * reach * panes + clamp(offset - cells * CELL + reach, 0.0, 2.0 * reach) * float((rhythm >> (cell & 7)) & 1);
}
#endif

// The share of the pixel that shows glass. Reveals hide some of it from an oblique eye.
// Lengths are metres across and down the wall: `reach` is half a pane, `width` a pixel, and `sight`
// how far the eye's ray moves for each metre inwards. Cells run `backwards` if they fall to the right.
float window_share(vec2 in_cell, vec2 reach, int rhythm, int cell, bool backwards, vec2 width, vec2 sight) {
    vec2 shift = clamp(sight * (0.5 * GLASS_DEPTH), -reach, reach);
    reach -= abs(shift);
    in_cell += shift;
#ifdef HIGH_QUALITY
    // With the neighbours' panes counted, windows can show until a pixel holds a whole period.
    vec2 ends = (backwards ? -in_cell.x : in_cell.x) + vec2(-0.5, 0.5) * width.x;
    vec2 sharp = vec2((glass_before(ends.y, reach.x, rhythm, cell & 7) - glass_before(ends.x, reach.x, rhythm, cell & 7)) / width.x,
                      coverage(in_cell.y, reach.y, width.y) + coverage(abs(in_cell.y) - CELL, reach.y, width.y));
    vec2 blur = width * vec2(0.17, 2.0) - vec2(1.0, 5.0);
#else
    vec2 sharp = vec2(coverage(in_cell.x, reach.x, width.x) * float((rhythm >> (cell & 7)) & 1),
                      coverage(in_cell.y, reach.y, width.y));
    vec2 blur = width * vec2(0.4, 0.8) - vec2(0.5, 0.9);
#endif
    vec2 mean = reach * (2.0 / CELL) * vec2(window_columns(rhythm), 1.0);
    vec2 share = mix(sharp, mean, clamp(blur, 0.0, 1.0));
    return share.x * share.y;
}
