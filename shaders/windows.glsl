// The windows that are drawn on a box, near or far.

// The share of the pixel that shows glass. Reveals hide some of it from an oblique eye.
// Lengths are metres across and down the wall: `reach` is half a pane, `width` a pixel, and `sight`
// how far the eye's ray moves for each metre inwards.
float window_share(vec2 in_cell, vec2 reach, int rhythm, int cell, vec2 width, vec2 sight) {
    vec2 shift = clamp(sight * (0.5 * GLASS_DEPTH), -reach, reach);
    reach -= abs(shift);
    in_cell += shift;
    vec2 sharp = vec2(coverage(in_cell.x, reach.x, width.x) * float((rhythm >> (cell & 7)) & 1),
                      coverage(in_cell.y, reach.y, width.y));
    vec2 mean = reach * (2.0 / CELL) * vec2(window_columns(rhythm), 1.0);
    vec2 share = mix(sharp, mean, clamp(width * vec2(0.4, 0.8) - vec2(0.5, 0.9), 0.0, 1.0));
    return share.x * share.y;
}
