#include "far/roof_tiers.h"

#include <string.h>

static void set_in(float rectangle[4], const ProxyBox *box, float along_x, float along_z) {
    rectangle[0] = along_x;
    rectangle[1] = along_z;
    rectangle[2] = box->width - along_x;
    rectangle[3] = box->depth - along_z;
}

// Steep below and shallow above, which is all that shows of a dome from afar.
static int add_shoulder(const ProxyBox *box, RoofTier tiers[MAX_ROOF_TIERS]) {
    tiers[1] = tiers[0];
    tiers[0].top = tiers[1].bottom = box->top + 0.7F * box->rise;
    set_in(tiers[0].upper, box, 0.18F * box->width, 0.18F * box->depth);
    memcpy(tiers[1].lower, tiers[0].upper, sizeof tiers[1].lower);
    return 2;
}

int roof_tiers(const ProxyBox *box, RoofTier tiers[MAX_ROOF_TIERS]) {
    if (box->roof_shape == ROOF_FLAT || box->rise <= 0) {
        return 0;
    }
    float half_x = box->width / 2, half_z = box->depth / 2;
    float hip = box->roof_shape == ROOF_HIPPED ? (half_x < half_z ? half_x : half_z) : 0;
    *tiers = (RoofTier){.bottom = box->top, .top = box->top + box->rise};
    set_in(tiers->lower, box, 0, 0);
    switch (box->roof_shape) {
    case ROOF_GABLED:
    case ROOF_HIPPED:
        set_in(tiers->upper, box, box->ridge_along_z ? half_x : hip,
               box->ridge_along_z ? hip : half_z);
        return 1;
    case ROOF_SKILLION:
        set_in(tiers->upper, box, 0, 0);
        tiers->upper[!box->ridge_along_z] = box->ridge_along_z ? box->width : box->depth;
        return 1;
    default:
        set_in(tiers->upper, box, half_x, half_z);
        return box->roof_shape == ROOF_PYRAMIDAL ? 1 : add_shoulder(box, tiers);
    }
}
