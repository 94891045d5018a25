#include "map/reader/left_hand_lands.h"

#include "map/map.h"

#include <math.h>

// Places are longitude and latitude, in hundredths of a degree.
static const MapBox ISLANDS[] = {
    {{-280, 4910}, {-195, 4980}},       // the Channel Islands
    {{1410, 3570}, {1470, 3620}},       // Malta
    {{3210, 3440}, {3480, 3580}},       // Cyprus
    {{11352, 2210}, {11361, 2222}},     // Macau
    {{5700, -2100}, {6400, -1900}},     // Mauritius
    {{5500, -500}, {5610, -360}},       // the Seychelles
    {{17600, -2200}, {18000, -500}},    // Fiji and Tuvalu
    {{-18000, -2300}, {-17700, -1550}}, // Fiji beyond the 180th meridian
    {{-17600, -2300}, {-17100, -1340}}, // Tonga and Samoa
    {{-17020, -2300}, {-15700, -1800}}, // Niue and the Cook Islands
    {{16600, -300}, {17700, 350}},      // Nauru and Kiribati
    {{-6510, 3210}, {-6450, 3250}},     // Bermuda
    {{-8160, 1750}, {-7600, 1978}},     // Jamaica and the Cayman Islands
    {{-6510, 1760}, {-6420, 1880}},     // the Virgin Islands
    {{-6330, 1814}, {-6290, 1835}},     // Anguilla
    {{-6290, 1660}, {-6160, 1780}},     // from St Kitts to Antigua
    {{-6160, 1515}, {-6120, 1570}},     // Dominica
    {{-6195, 1000}, {-5930, 1420}},     // from St Lucia to Trinidad
    {{-6200, -5300}, {-5700, -5100}},   // the Falklands
    {{-1500, -1700}, {-500, -700}},     // St Helena and Ascension
};

// clang-format off
static const MapPoint BRITISH_ISLES[] = {
    {-1100, 5100}, {-650, 4960}, {50, 5040}, {150, 5100}, {230, 5270}, {0, 6120}, {-900, 5850},
};
static const MapPoint JAPAN[] = {
    {12270, 2400}, {12400, 2380}, {14300, 2400}, {14600, 4330}, {14530, 4450}, {14150, 4570},
    {13900, 4400}, {13250, 3680}, {12930, 3480}, {12800, 3280}, {12600, 2700},
};
static const MapPoint HONG_KONG[] = {
    {11382, 2214}, {11445, 2214}, {11445, 2256}, {11415, 2256}, {11405, 2250}, {11387, 2244},
};
static const MapPoint SOUTH_ASIA[] = {
    {6160, 2500}, {6330, 2700}, {6090, 2980}, {6630, 2990}, {6640, 3100}, {6930, 3190},
    {7000, 3400}, {7110, 3410}, {7130, 3610}, {7460, 3700}, {7780, 3550}, {7950, 3270},
    {7880, 3130}, {8200, 3030}, {8600, 2800}, {8880, 2810}, {9200, 2790}, {9610, 2940},
    {9730, 2790}, {9510, 2660}, {9410, 2390}, {9330, 2400}, {9260, 2130}, {9230, 2070},
    {9420, 650}, {7300, -100},
};
static const MapPoint THAILAND_TO_NEW_ZEALAND[] = {
    {9450, 600}, {9780, 850}, {9860, 1010}, {9960, 1180}, {9910, 1370}, {9820, 1510}, {9890, 1630},
    {9850, 1670}, {9740, 1850}, {9800, 1970}, {9990, 2045}, {10050, 2020}, {10050, 1950},
    {10130, 1950}, {10100, 1750}, {10210, 1820}, {10270, 1785}, {10330, 1840}, {10400, 1830},
    {10480, 1740}, {10475, 1650}, {10560, 1560}, {10520, 1430}, {10300, 1430}, {10240, 1350},
    {10290, 1160}, {10250, 900}, {10800, 550}, {11700, 750}, {11930, 530}, {11920, 430},
    {12700, 490}, {13100, 150}, {15200, -100}, {16300, -800}, {16300, -1200}, {15600, -2000},
    {16900, -2800}, {18000, -3600}, {18000, -4800}, {14000, -4800}, {9600, -1500},
};
static const MapPoint NAMIBIA_TO_KENYA[] = {
    {1100, -1720}, {1330, -1700}, {1400, -1740}, {1850, -1740}, {2100, -1800}, {2340, -1760},
    {2200, -1620}, {2200, -1300}, {2400, -1300}, {2400, -1090}, {2720, -1160}, {2760, -1220},
    {2850, -1245}, {2900, -1340}, {2980, -1340}, {2980, -1220}, {2840, -1160}, {2890, -850},
    {3070, -820}, {2940, -450}, {3080, -320}, {3080, -110}, {2960, -140}, {2990, 80}, {3130, 210},
    {3080, 360}, {3400, 420}, {3550, 480}, {3810, 360}, {3960, 345}, {4080, 420}, {4190, 400},
    {4100, 280}, {4100, -90}, {4180, -180}, {4120, -1500}, {3300, -3550}, {1700, -3550},
};
static const MapPoint GUYANA_AND_SURINAME[] = {
    {-5990, 860}, {-6140, 590}, {-6000, 500}, {-5975, 340}, {-5970, 170}, {-5860, 120},
    {-5450, 230}, {-5400, 360}, {-5445, 480}, {-5395, 580},
};
static const MapPoint BAHAMAS[] = {
    {-7940, 2740}, {-7940, 2400}, {-7380, 2070}, {-7080, 2100}, {-7650, 2740},
};
// clang-format on

static const MapPath MAINLANDS[] = {
    {BRITISH_ISLES, COUNT_OF(BRITISH_ISLES)},
    {JAPAN, COUNT_OF(JAPAN)},
    {HONG_KONG, COUNT_OF(HONG_KONG)},
    {SOUTH_ASIA, COUNT_OF(SOUTH_ASIA)},
    {THAILAND_TO_NEW_ZEALAND, COUNT_OF(THAILAND_TO_NEW_ZEALAND)},
    {NAMIBIA_TO_KENYA, COUNT_OF(NAMIBIA_TO_KENYA)},
    {GUYANA_AND_SURINAME, COUNT_OF(GUYANA_AND_SURINAME)},
    {BAHAMAS, COUNT_OF(BAHAMAS)},
};

bool land_keeps_left(LonLat place) {
    MapPoint point = {(int32_t)lrint(place.lon * 100), (int32_t)lrint(place.lat * 100)};
    bool left = false;
    for (size_t i = 0; i < COUNT_OF(ISLANDS); i++) {
        left |= boxes_meet(ISLANDS[i], (MapBox){point, point});
    }
    for (size_t i = 0; i < COUNT_OF(MAINLANDS); i++) {
        left |= map_ring_contains(MAINLANDS[i], point);
    }
    return left;
}
