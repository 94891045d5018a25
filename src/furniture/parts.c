#include "furniture/parts.h"

// clang-format off
const FurniturePart *const FURNITURE_PARTS[FURNITURE_KINDS] = {
    [FURNITURE_SOFA] = PARTS(
        FOUR(ROD, WALNUT, 98, 104, 0, 12, 6, 12),      ONE(BOX, SHADED, -100, 100, 12, 30, 4, 88),
        ONE(SOFT, SHADED, -104, 104, 20, 80, 0, 18),   TWO(SOFT, TINTED, 90, 110, 12, 62, 0, 90),
        ONE(SOFT, TINTED, -30, 30, 30, 46, 18, 92),    TWO(SOFT, TINTED, 30, 90, 30, 46, 18, 92),
        ONE(SOFT, TINTED, -30, 30, 45, 88, 12, 32),    TWO(SOFT, TINTED, 30, 90, 45, 88, 12, 32),
        ONE(SOFT, OCHRE, 50, 88, 45, 78, 31, 44),      ONE(SOFT, LINEN, -88, -50, 45, 78, 31, 44)),
    [FURNITURE_ARMCHAIR] = PARTS(
        FOUR(ROD, WALNUT, 32, 38, 0, 16, 6, 12),       ONE(BOX, SHADED, -36, 36, 16, 30, 4, 82),
        TWO(SOFT, TINTED, 29, 44, 16, 62, 4, 84),      ONE(SOFT, TINTED, -29, 29, 30, 46, 18, 86),
        ONE(SOFT, TINTED, -36, 36, 22, 92, 0, 22),     ONE(SOFT, LINEN, -19, 19, 45, 74, 21, 33)),
    [FURNITURE_COFFEE_TABLE] = PARTS(
        FOUR(ROD, WALNUT, 48, 53, 0, 38, 5, 10),       ONE(BOX, WALNUT, -58, 58, 38, 42, 0, 60),
        ONE(BOX, WALNUT, -50, 50, 14, 16, 8, 52),      ONE(BOX, BLUE, -42, -14, 42, 45, 18, 40),
        ONE(BOX, LINEN, -39, -17, 45, 47, 20, 37),     ONE(CONE, CHINA, 20, 31, 42, 55, 24, 35),
        ONE(BALL, RED, 16, 35, 53, 66, 20, 39)),
    [FURNITURE_SIDE_TABLE] = PARTS(
        FOUR(BOX, OAK, 17, 21, 0, 30, 1, 5),           ONE(BOX, OAK, -22, 22, 30, 52, 0, 38),
        ONE(BOX, BRASS, -5, 5, 40, 42, 38, 40),        ONE(BALL, CHINA, -8, 8, 52, 76, 12, 28),
        ONE(CONE, LAMPLIGHT, -16, 16, 76, 100, 4, 36)),
    [FURNITURE_FLOOR_LAMP] = PARTS(
        ONE(ROD, BLACK, -15, 15, 0, 3, 7, 37),         ONE(ROD, BLACK, -1, 1, 3, 135, 21, 23),
        ONE(CONE, LAMPLIGHT, -22, 22, 132, 165, 0, 44)),
    [FURNITURE_TELEVISION] = PARTS(
        FOUR(ROD, BLACK, 70, 74, 0, 12, 4, 8),         ONE(BOX, WALNUT, -80, 80, 12, 48, 0, 40),
        TWO(BOX, OAK, 28, 77, 15, 45, 40, 42),         ONE(BOX, BLACK, -25, 25, 15, 45, 40, 41),
        ONE(BOX, BLACK, -20, 20, 48, 50, 10, 30),      ONE(BOX, BLACK, -4, 4, 50, 58, 17, 20),
        ONE(BOX, BLACK, -60, 60, 56, 126, 18, 22)),
    [FURNITURE_BOOKCASE] = PARTS(
        TWO(BOX, OAK, 47, 50, 0, 200, 0, 32),          ONE(BOX, WALNUT, -47, 47, 0, 197, 0, 2),
        ONE(BOX, OAK, -47, 47, 0, 10, 2, 31),          ONE(BOOKS, RED, -47, 40, 10, 42, 2, 26),
        ONE(BOX, OAK, -47, 47, 46, 49, 2, 31),         ONE(BOOKS, RED, -30, 47, 49, 79, 2, 26),
        ONE(BOX, OAK, -47, 47, 84, 87, 2, 31),         ONE(BOOKS, RED, -47, 47, 87, 116, 2, 26),
        ONE(BOX, OAK, -47, 47, 122, 125, 2, 31),       ONE(BOOKS, RED, -47, 8, 125, 153, 2, 26),
        ONE(BALL, CHINA, 20, 38, 125, 147, 8, 26),     ONE(BOX, OAK, -47, 47, 160, 163, 2, 31),
        ONE(BOOKS, RED, -20, 47, 163, 190, 2, 26),     ONE(BOX, OAK, -47, 47, 197, 200, 0, 32)),
    [FURNITURE_RUG] = PARTS(
        TWO(BOX, SHADED, 112, 130, 0, 3, 0, 180),      ONE(BOX, SHADED, -112, 112, 0, 3, 0, 18),
        ONE(BOX, SHADED, -112, 112, 0, 3, 162, 180),   TWO(BOX, LINEN, 104, 112, 0, 3, 18, 162),
        ONE(BOX, LINEN, -104, 104, 0, 3, 18, 26),      ONE(BOX, LINEN, -104, 104, 0, 3, 154, 162),
        ONE(BOX, TINTED, -104, 104, 0, 3, 26, 154)),
    [FURNITURE_PICTURE] = PARTS(
        TWO(BOX, WALNUT, 52, 55, 0, 76, 0, 5),         ONE(BOX, WALNUT, -52, 52, 0, 3, 0, 5),
        ONE(BOX, WALNUT, -52, 52, 73, 76, 0, 5),       ONE(BOX, WHITE, -52, 52, 3, 73, 0, 2),
        ONE(BOX, WATER, -44, 44, 34, 65, 2, 3),        ONE(BOX, SHADED, -44, 44, 11, 34, 2, 3),
        ONE(CONE, GREEN, -44, 16, 30, 44, 2, 4),       ONE(BALL, OCHRE, 16, 30, 45, 59, 2, 4)),
    [FURNITURE_PLANT] = PARTS(
        ONE(BOWL, CHINA, -19, 19, 0, 38, 11, 49),      ONE(ROD, WALNUT, -16, 16, 38, 39, 14, 46),
        ONE(ROD, WALNUT, -1, 1, 39, 115, 29, 31),      ONE(FRONDS, LEAF, -30, 30, 45, 140, 0, 60)),
    [FURNITURE_CURTAIN] = PARTS(
        TWO(ROD, TINTED, 9, 18, 4, 236, 1, 10),        TWO(ROD, SHADED, 0, 10, 4, 236, 0, 8),
        ONE(BOX, WALNUT, -18, 18, 236, 240, 0, 8)),
    [FURNITURE_TABLE] = PARTS(
        FOUR(BOX, OAK, 64, 70, 0, 71, 5, 11),          ONE(BOX, OAK, -66, 66, 63, 71, 8, 78),
        ONE(BOX, OAK, -75, 75, 71, 75, 0, 86)),
    [FURNITURE_CHAIR] = PARTS(
        TWO(BOX, WALNUT, 18, 22, 0, 88, 0, 4),         TWO(BOX, WALNUT, 18, 22, 0, 42, 41, 45),
        ONE(SOFT, TINTED, -22, 22, 42, 47, 3, 46),     ONE(BOX, WALNUT, -18, 18, 74, 87, 0, 3),
        ONE(BOX, WALNUT, -18, 18, 59, 65, 0, 3)),
    [FURNITURE_WORKTOP] = PARTS(
        ONE(BOX, GREY, -30, 30, 0, 86, 0, 56),         ONE(BOX, OAK, -30, 30, 86, 90, 0, 62),
        ONE(BOX, TINTED, -29, 29, 10, 68, 56, 59),     ONE(BOX, TINTED, -29, 29, 70, 85, 56, 59),
        ONE(BOX, STEEL, -9, 9, 76, 78, 59, 61),        ONE(BOX, STEEL, -9, 9, 60, 62, 59, 61)),
    [FURNITURE_SINK] = PARTS(
        ONE(BOX, GREY, -60, 60, 0, 86, 0, 56),         ONE(BOX, OAK, -60, 60, 86, 90, 0, 62),
        TWO(BOX, TINTED, 1, 59, 10, 85, 56, 59),       TWO(BOX, STEEL, 6, 8, 62, 78, 59, 61),
        ONE(BOX, STEEL, -46, 46, 90, 91, 8, 54),       ONE(BOX, GREY, -41, 4, 91, 92, 15, 50),
        ONE(ROD, STEEL, -20, -17, 91, 110, 9, 12),     ONE(BOX, STEEL, -20, -17, 109, 112, 9, 28)),
    [FURNITURE_COOKER] = PARTS(
        ONE(BOX, STEEL, -30, 30, 0, 88, 0, 58),        ONE(BOX, BLACK, -30, 30, 88, 90, 0, 60),
        ONE(BOX, BLACK, -25, 25, 22, 66, 58, 59),      ONE(BOX, STEEL, -24, 24, 68, 70, 58, 62),
        TWO(BOX, BLACK, 6, 22, 77, 82, 58, 60),        FOUR(ROD, GREY, 5, 23, 90, 91, 9, 27),
        ONE(ROD, RED, -24, -4, 91, 104, 34, 54)),
    [FURNITURE_FRIDGE] = PARTS(
        ONE(BOX, GREY, -30, 30, 0, 185, 0, 54),        ONE(BOX, CHINA, -30, 30, 5, 66, 54, 59),
        ONE(BOX, CHINA, -30, 30, 68, 185, 54, 59),     ONE(BOX, STEEL, -26, -23, 78, 120, 59, 62),
        ONE(BOX, STEEL, -26, -23, 38, 60, 59, 62)),
    [FURNITURE_CUPBOARD] = PARTS(
        ONE(BOX, WHITE, -30, 30, 0, 70, 0, 32),        ONE(BOX, TINTED, -29, 29, 0, 70, 32, 34),
        ONE(BOX, STEEL, -9, 9, 5, 7, 34, 36)),
    [FURNITURE_BED] = PARTS(
        FOUR(BOX, WALNUT, 72, 80, 0, 14, 4, 12),       ONE(BOX, WALNUT, -81, 81, 14, 32, 6, 210),
        ONE(SOFT, WALNUT, -83, 83, 14, 105, 0, 7),     ONE(SOFT, WHITE, -78, 78, 30, 52, 7, 206),
        ONE(SOFT, TINTED, -83, 83, 28, 57, 76, 209),   ONE(SOFT, LINEN, -83, 83, 40, 59, 60, 84),
        TWO(SOFT, WHITE, 6, 70, 50, 65, 10, 50)),
    [FURNITURE_SINGLE_BED] = PARTS(
        ONE(BOX, OAK, -100, -95, 0, 85, 0, 94),        ONE(BOX, OAK, 95, 100, 0, 58, 0, 94),
        ONE(BOX, OAK, -95, 95, 18, 32, 1, 93),         ONE(SOFT, WHITE, -95, 95, 30, 48, 3, 91),
        ONE(SOFT, TINTED, -40, 95, 30, 53, 0, 94),     ONE(SOFT, WHITE, -91, -52, 46, 60, 16, 78)),
    [FURNITURE_WARDROBE] = PARTS(
        ONE(BOX, WALNUT, -60, 60, 0, 205, 0, 55),      TWO(BOX, OAK, 1, 58, 8, 202, 55, 57),
        TWO(BOX, BRASS, 4, 6, 95, 120, 57, 60)),
    [FURNITURE_CHEST] = PARTS(
        FOUR(BOX, WALNUT, 43, 48, 0, 12, 2, 7),        ONE(BOX, WALNUT, -50, 50, 12, 82, 0, 42),
        ONE(BOX, OAK, -47, 47, 15, 35, 42, 44),        TWO(BOX, BRASS, 20, 28, 24, 26, 44, 46),
        ONE(BOX, OAK, -47, 47, 37, 57, 42, 44),        TWO(BOX, BRASS, 20, 28, 46, 48, 44, 46),
        ONE(BOX, OAK, -47, 47, 59, 79, 42, 44),        TWO(BOX, BRASS, 20, 28, 68, 70, 44, 46)),
    [FURNITURE_BATH] = PARTS(
        TWO(SOFT, CHINA, 74, 85, 0, 56, 0, 76),        ONE(SOFT, CHINA, -80, 80, 0, 56, 0, 9),
        ONE(SOFT, CHINA, -80, 80, 0, 56, 67, 76),      ONE(BOX, WATER, -76, 76, 0, 38, 7, 69),
        ONE(ROD, STEEL, 78, 82, 56, 70, 36, 40),       ONE(BOX, STEEL, 64, 82, 69, 72, 36, 40)),
    [FURNITURE_TOILET] = PARTS(
        ONE(SOFT, CHINA, -21, 21, 38, 80, 0, 18),      ONE(BOX, CHINA, -11, 11, 0, 38, 4, 40),
        ONE(BOWL, CHINA, -18, 18, 0, 40, 18, 67),      ONE(ROD, WHITE, -19, 19, 40, 44, 17, 68)),
    [FURNITURE_BASIN] = PARTS(
        ONE(BOX, OAK, -29, 29, 0, 74, 0, 43),          ONE(SOFT, CHINA, -30, 30, 74, 86, 0, 46),
        ONE(ROD, WATER, -21, 21, 86, 87, 12, 40),      ONE(ROD, STEEL, -2, 2, 86, 98, 4, 8),
        ONE(BOX, STEEL, -2, 2, 97, 100, 4, 20)),
    [FURNITURE_MIRROR] = PARTS(
        ONE(BOX, OAK, -30, 30, 0, 80, 0, 3),           ONE(BOX, WATER, -26, 26, 4, 76, 3, 4)),
    [FURNITURE_COAT_STAND] = PARTS(
        ONE(CONE, WALNUT, -18, 18, 0, 5, 6, 42),       ONE(ROD, WALNUT, -2, 2, 5, 180, 22, 26),
        ONE(BOX, WALNUT, -20, 20, 164, 167, 23, 25),   ONE(CONE, TINTED, 2, 24, 72, 164, 4, 44),
        ONE(CONE, CARD, -24, -2, 92, 164, 0, 48)),
    [FURNITURE_PENDANT] = PARTS(
        ONE(ROD, WHITE, -6, 6, 49, 52, 17, 29),        ONE(ROD, BLACK, -1, 1, 22, 49, 22, 24),
        ONE(CONE, LAMPLIGHT, -23, 23, 0, 24, 0, 46)),

    [FURNITURE_DESK] = PARTS(
        TWO(BOX, GREY, 69, 73, 0, 71, 4, 72),          ONE(BOX, WHITE, -75, 75, 71, 74, 0, 76),
        ONE(BOX, GREY, 28, 68, 4, 62, 10, 68),         ONE(BOX, TINTED, -75, 75, 74, 100, 0, 2),
        ONE(BOX, BLACK, -4, 4, 74, 90, 13, 17),        ONE(BOX, BLACK, -29, 29, 83, 118, 17, 20),
        ONE(BOX, SCREEN, -27, 27, 85, 116, 20, 21),    ONE(BOX, BLACK, -22, 22, 74, 76, 44, 58),
        ONE(BOX, LINEN, -64, -42, 74, 76, 30, 60),     ONE(ROD, RED, 46, 54, 74, 83, 34, 42)),
    [FURNITURE_OFFICE_CHAIR] = PARTS(
        ONE(BOX, BLACK, -29, 29, 3, 7, 27, 31),        ONE(BOX, BLACK, -2, 2, 3, 7, 0, 58),
        ONE(ROD, STEEL, -3, 3, 0, 42, 26, 32),         ONE(SOFT, SHADED, -24, 24, 42, 50, 8, 55),
        ONE(BOX, BLACK, -3, 3, 40, 75, 1, 4),          ONE(SOFT, SHADED, -22, 22, 57, 102, 3, 10),
        TWO(BOX, BLACK, 24, 28, 64, 67, 14, 42),       TWO(BOX, BLACK, 24, 27, 45, 64, 24, 28)),
    [FURNITURE_MEETING_TABLE] = PARTS(
        TWO(BOX, STEEL, 92, 100, 0, 70, 30, 90),       ONE(SOFT, WALNUT, -140, 140, 70, 75, 0, 120),
        FOUR(BOX, WHITE, 76, 98, 75, 76, 8, 38),       ONE(ROD, BLACK, -12, 12, 75, 76, 48, 72)),
    [FURNITURE_WHITEBOARD] = PARTS(
        ONE(BOX, STEEL, -90, 90, 0, 110, 0, 2),        ONE(BOX, CHINA, -88, 88, 2, 108, 2, 3),
        ONE(BOX, STEEL, -50, 50, 0, 2, 2, 7),          ONE(BOX, BLUE, -70, -58, 22, 44, 3, 4),
        ONE(BOX, BLUE, -52, -40, 22, 62, 3, 4),        ONE(BOX, RED, -34, -22, 22, 86, 3, 4),
        ONE(BOX, GREY, 8, 70, 80, 82, 3, 4),           ONE(BOX, GREY, 8, 56, 66, 68, 3, 4)),
    [FURNITURE_CABINET] = PARTS(
        ONE(BOX, GREY, -45, 45, 0, 110, 0, 44),        TWO(BOX, WHITE, 1, 44, 6, 39, 44, 46),
        TWO(BOX, WHITE, 1, 44, 41, 74, 44, 46),        TWO(BOX, WHITE, 1, 44, 76, 109, 44, 46),
        TWO(BOX, BLACK, 15, 30, 30, 32, 46, 48),       TWO(BOX, BLACK, 15, 30, 65, 67, 46, 48),
        TWO(BOX, BLACK, 15, 30, 100, 102, 46, 48)),
    [FURNITURE_COUNTER] = PARTS(
        ONE(BOX, OAK, -106, 106, 0, 96, 4, 64),        ONE(BOX, WHITE, -110, 110, 96, 101, 0, 70),
        ONE(BOX, TINTED, -96, 96, 16, 82, 64, 66),     ONE(BOX, GREY, 40, 76, 101, 109, 12, 48),
        ONE(BOX, BLACK, 43, 73, 109, 128, 30, 33),     ONE(BOX, SCREEN, 45, 71, 111, 126, 29, 30)),
    [FURNITURE_SHELVES] = PARTS(
        ONE(BOX, WHITE, -75, 75, 0, 170, 0, 4),        ONE(BOX, WHITE, -75, 75, 0, 16, 4, 44),
        ONE(GOODS, RED, -73, 73, 16, 48, 6, 40),       ONE(BOX, WHITE, -75, 75, 54, 57, 4, 42),
        ONE(GOODS, RED, -73, 73, 57, 85, 6, 38),       ONE(BOX, WHITE, -75, 75, 92, 95, 4, 40),
        ONE(GOODS, RED, -73, 73, 95, 121, 6, 36),      ONE(BOX, WHITE, -75, 75, 128, 131, 4, 38),
        ONE(GOODS, RED, -73, 73, 131, 156, 6, 34),     ONE(BOX, TINTED, -75, 75, 161, 170, 4, 8)),
    [FURNITURE_RACK] = PARTS(
        FOUR(BOX, BLUE, 127, 135, 0, 230, 0, 8),       ONE(BOX, OCHRE, -127, 127, 84, 94, 1, 99),
        ONE(BOX, OCHRE, -127, 127, 166, 176, 1, 99),   TWO(BOX, OAK, 8, 120, 0, 12, 6, 94),
        ONE(BOX, CARD, -116, -14, 12, 72, 10, 90),     ONE(ROD, BLUE, 14, 62, 12, 78, 26, 74),
        ONE(ROD, RED, 68, 116, 12, 78, 26, 74),        ONE(BOX, CARD, -110, -56, 94, 140, 12, 88),
        ONE(BOX, LINEN, -44, 20, 94, 152, 16, 84),     ONE(BOX, CARD, 34, 118, 94, 132, 10, 90),
        ONE(BOX, CARD, -80, 4, 176, 222, 12, 88),      ONE(BOX, CARD, 50, 104, 176, 208, 20, 80)),
    [FURNITURE_PALLET] = PARTS(
        TWO(BOX, OAK, 48, 60, 0, 11, 0, 80),           ONE(BOX, OAK, -60, 60, 11, 14, 0, 80),
        TWO(BOX, CARD, 1, 57, 14, 62, 3, 77),          ONE(BOX, CARD, -44, 22, 62, 105, 10, 68),
        TWO(BOX, WHITE, 18, 40, 30, 46, 77, 78)),
    [FURNITURE_WORKBENCH] = PARTS(
        FOUR(BOX, GREY, 80, 86, 0, 84, 3, 9),          ONE(BOX, OAK, -90, 90, 84, 90, 0, 70),
        ONE(BOX, GREY, -82, 82, 20, 23, 4, 66),        ONE(BOX, CARD, -70, -20, 23, 55, 12, 58),
        ONE(SOFT, RED, -72, -26, 90, 108, 10, 32),     ONE(BOX, BLUE, 56, 72, 90, 104, 42, 68)),
    [FURNITURE_PANEL_LIGHT] = PARTS(
        ONE(BOX, WHITE, -60, 60, 1, 5, 0, 30),         ONE(BOX, TUBE, -57, 57, 0, 1, 3, 27)),

    [FURNITURE_PEW] = PARTS(
        TWO(BOX, WALNUT, 134, 140, 0, 62, 0, 52),      TWO(SOFT, WALNUT, 133, 140, 58, 96, 0, 22),
        ONE(BOX, OAK, -134, 134, 41, 45, 10, 50),      ONE(BOX, OAK, -134, 134, 30, 85, 7, 10),
        ONE(BOX, WALNUT, -134, 134, 85, 90, 3, 13),    ONE(BOX, WALNUT, -134, 134, 62, 65, 0, 7)),
    [FURNITURE_ALTAR] = PARTS(
        ONE(BOX, STONE, -200, 200, 0, 16, 0, 260),     ONE(BOX, STONE, -165, 165, 16, 32, 0, 220),
        ONE(BOX, STONE, -105, 105, 32, 122, 50, 140),  ONE(BOX, WHITE, -115, 115, 112, 128, 44, 146),
        ONE(BOX, RED, -40, 40, 48, 129, 60, 148),      ONE(BOX, WALNUT, -150, 150, 32, 190, 0, 14),
        ONE(BOX, WALNUT, -62, 62, 190, 300, 0, 14),    ONE(BOX, BRASS, -6, 6, 129, 330, 16, 26),
        ONE(BOX, BRASS, -48, 48, 258, 270, 17, 25),    TWO(CONE, BRASS, 78, 90, 128, 160, 70, 82),
        TWO(ROD, WHITE, 81, 87, 160, 188, 73, 79),     TWO(BALL, LAMPLIGHT, 80, 88, 188, 200, 72, 80),
        TWO(BOWL, BRASS, 128, 152, 32, 84, 160, 184),  TWO(FRONDS, LEAF, 110, 170, 80, 150, 142, 202)),
    [FURNITURE_LECTERN] = PARTS(
        ONE(CONE, WALNUT, -24, 24, 0, 14, 0, 48),      ONE(ROD, WALNUT, -7, 7, 14, 116, 17, 31),
        ONE(BOX, WALNUT, -28, 28, 116, 122, 3, 45),    TWO(BOX, LINEN, 1, 22, 122, 128, 8, 38),
        ONE(BOX, RED, -16, 16, 74, 121, 45, 46)),
    [FURNITURE_PILLAR] = PARTS(
        ONE(BOX, STONE, -45, 45, 0, 36, 0, 90),        ONE(CONE, STONE, -43, 43, 36, 66, 2, 88),
        ONE(ROD, STONE, -30, 30, 60, 545, 15, 75),     ONE(BOWL, STONE, -43, 43, 540, 584, 2, 88),
        ONE(BOX, STONE, -45, 45, 584, 600, 0, 90)),
    [FURNITURE_ARCH] = PARTS(ONE(ARCH, STONE, -300, 300, 0, 400, 0, 50)),
    [FURNITURE_STAINED_GLASS] = PARTS(
        ONE(LANCET, RUBY, -50, 50, 14, 500, 0, 8),     TWO(LANCET, RUBY, 64, 144, 14, 410, 0, 8),
        ONE(BOX, STONE, -150, 150, 0, 14, 0, 12)),
    [FURNITURE_RUNNER] = PARTS(
        ONE(BOX, RED, -57, 57, 0, 3, 0, 100),          TWO(BOX, OCHRE, 57, 65, 0, 3, 0, 100)),
    [FURNITURE_CHANDELIER] = PARTS(
        ONE(ROD, BLACK, -1, 1, 20, 400, 64, 66),       ONE(BALL, BRASS, -11, 11, 0, 26, 54, 76),
        ONE(BOX, BRASS, -60, 60, 16, 19, 63, 67),      ONE(BOX, BRASS, -2, 2, 16, 19, 5, 125),
        TWO(BALL, LAMPLIGHT, 51, 65, 19, 37, 58, 72),  ONE(BALL, LAMPLIGHT, -7, 7, 19, 37, 0, 14),
        ONE(BALL, LAMPLIGHT, -7, 7, 19, 37, 116, 130)),

    [FURNITURE_DOOR] = PARTS(
        ONE(BOX, TINTED, -55, 55, 0, 220, 5, 9),       ONE(BOX, SHADED, -38, 38, 20, 88, 4, 10),
        ONE(BOX, SHADED, -38, 38, 112, 200, 4, 10),    ONE(BOX, STEEL, 45, 48, 99, 102, 1, 13),
        ONE(BOX, STEEL, 34, 48, 99, 102, 0, 2),        ONE(BOX, STEEL, 34, 48, 99, 102, 12, 14)),
    [FURNITURE_LIFT] = PARTS(
        TWO(BOX, WHITE, 79, 85, 0, 280, 0, 170),       ONE(BOX, WHITE, -79, 79, 0, 280, 0, 6),
        TWO(BOX, OAK, 77, 79, 0, 230, 8, 162),         ONE(BOX, STEEL, -79, 79, 0, 230, 6, 8),
        TWO(BOX, GREY, 42, 79, 0, 210, 162, 169),      ONE(BOX, GREY, -79, 79, 210, 280, 162, 169),
        ONE(BOX, BLACK, -77, 77, 0, 3, 8, 169),        ONE(BOX, WHITE, -79, 79, 230, 234, 6, 162),
        ONE(BOX, TUBE, -40, 40, 228, 230, 45, 125),    ONE(BOX, BRASS, -70, 70, 92, 96, 8, 13),
        ONE(BOX, BLACK, 52, 68, 95, 150, 161, 162),    ONE(BOX, AMBER, 57, 63, 102, 143, 160, 161),
        ONE(BOX, AMBER, 57, 63, 108, 120, 169, 170),   ONE(BOX, AMBER, -12, 12, 218, 226, 169, 170)),
    [FURNITURE_LIFT_DOOR] = PARTS(ONE(BOX, STEEL, -21, 21, 0, 210, 0, 3)),
};
// clang-format on
