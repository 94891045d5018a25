#include "platform/window.h"

#include "base/array.h"
#include "base/folder.h"
#include "base/utf8.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <string.h>

struct Window {
    GLFWwindow *glfw;
    ARRAY(Input) inputs;
    size_t taken;
    FolderListing dropped;
    double pointer_x, pointer_y; // in screen coordinates, which on some systems are not pixels
    bool shift, control, captured;
    bool typed_in, damaged;
};

static const struct {
    int glfw, key;
} NAMED_KEYS[] = {
    {GLFW_KEY_ESCAPE, KEY_ESCAPE},
    {GLFW_KEY_ENTER, KEY_ENTER},
    {GLFW_KEY_KP_ENTER, KEY_ENTER},
    {GLFW_KEY_KP_ADD, KEY_PAD_PLUS},
    {GLFW_KEY_KP_SUBTRACT, KEY_PAD_MINUS},
    {GLFW_KEY_TAB, KEY_TAB},
    {GLFW_KEY_BACKSPACE, KEY_BACKSPACE},
    {GLFW_KEY_DELETE, KEY_DELETE},
    {GLFW_KEY_RIGHT, KEY_RIGHT},
    {GLFW_KEY_LEFT, KEY_LEFT},
    {GLFW_KEY_DOWN, KEY_DOWN},
    {GLFW_KEY_UP, KEY_UP},
    {GLFW_KEY_PAGE_UP, KEY_PAGE_UP},
    {GLFW_KEY_PAGE_DOWN, KEY_PAGE_DOWN},
    {GLFW_KEY_LEFT_SHIFT, KEY_SHIFT},
    {GLFW_KEY_RIGHT_SHIFT, KEY_SHIFT},
    {GLFW_KEY_LEFT_CONTROL, KEY_CONTROL},
    {GLFW_KEY_RIGHT_CONTROL, KEY_CONTROL},
    {GLFW_KEY_LEFT_SUPER, KEY_CONTROL},
    {GLFW_KEY_RIGHT_SUPER, KEY_CONTROL},
};

// GLFW too names printable keys by their place on a US keyboard.
static int translate_key(int glfw_key) {
    if (glfw_key >= GLFW_KEY_SPACE && glfw_key <= GLFW_KEY_GRAVE_ACCENT) {
        return glfw_key;
    }
    if (glfw_key >= GLFW_KEY_F1 && glfw_key <= GLFW_KEY_F12) {
        return KEY_F1 + glfw_key - GLFW_KEY_F1;
    }
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].glfw == glfw_key) {
            return NAMED_KEYS[i].key;
        }
    }
    return 0;
}

static void queue(Window *window, Input input) {
    int width, pixels;
    glfwGetWindowSize(window->glfw, &width, NULL);
    glfwGetFramebufferSize(window->glfw, &pixels, NULL);
    double density = width > 0 ? (double)pixels / width : 1;
    input.x = window->pointer_x * density;
    input.y = window->pointer_y * density;
    if (input.kind == INPUT_MOVE) {
        input.dx *= density;
        input.dy *= density;
    }
    input.shift = window->shift;
    input.control = window->control;
    (void)array_push(&window->inputs, input); // with no memory left, the input is lost
}

static void queue_key(GLFWwindow *glfw, int key, int action, int modifiers) {
    Window *window = glfwGetWindowUserPointer(glfw);
    // X11 reports the modifiers as they were before the event.
    bool down = action != GLFW_RELEASE;
    window->shift = key == KEY_SHIFT ? down : (modifiers & GLFW_MOD_SHIFT) != 0;
    window->control =
        key == KEY_CONTROL ? down : (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
    InputKind kind = action == GLFW_PRESS ? INPUT_PRESS : down ? INPUT_REPEAT : INPUT_RELEASE;
    if (key != 0) {
        queue(window, (Input){.kind = kind, .key = key});
    }
}

static void on_character(GLFWwindow *glfw, unsigned code) {
    queue(glfwGetWindowUserPointer(glfw), (Input){.kind = INPUT_TEXT, .character = code});
}

static void paste(GLFWwindow *glfw) {
    enum { MOST_CHARACTERS = 1024 };
    const char *text = glfwGetClipboardString(glfw);
    for (int i = 0; text && *text && i < MOST_CHARACTERS; i++) {
        on_character(glfw, utf8_next(&text));
    }
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    if (key == GLFW_KEY_V && action == GLFW_PRESS &&
        modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) {
        paste(glfw);
    }
    ((Window *)glfwGetWindowUserPointer(glfw))->typed_in = true;
    queue_key(glfw, translate_key(key), action, modifiers);
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    queue_key(glfw, button <= GLFW_MOUSE_BUTTON_MIDDLE ? BUTTON_LEFT + button : 0, action,
              modifiers);
}

static void on_move(GLFWwindow *glfw, double x, double y) {
    Window *window = glfwGetWindowUserPointer(glfw);
    Input move = {.kind = INPUT_MOVE, .dx = x - window->pointer_x, .dy = y - window->pointer_y};
    window->pointer_x = x;
    window->pointer_y = y;
    queue(window, move);
}

static void on_scroll(GLFWwindow *glfw, double dx, double dy) {
    queue(glfwGetWindowUserPointer(glfw), (Input){.kind = INPUT_SCROLL, .dx = dx, .dy = dy});
}

// Only the first drop of a poll is kept, as its list must not move.
static void on_drop(GLFWwindow *glfw, int count, const char **paths) {
    Window *window = glfwGetWindowUserPointer(glfw);
    FolderListing *dropped = &window->dropped;
    if (count == 0 || dropped->count > 0 || !array_reserve(dropped, (size_t)count)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        dropped->items[i] = strdup(paths[i]);
        if (!dropped->items[dropped->count++]) {
            return;
        }
    }
    queue(window, (Input){.kind = INPUT_DROP,
                          .paths = (const char *const *)dropped->items,
                          .path_count = count});
}

static void on_close(GLFWwindow *glfw) {
    queue(glfwGetWindowUserPointer(glfw), (Input){.kind = INPUT_CLOSE});
}

static void on_damage(GLFWwindow *glfw) {
    ((Window *)glfwGetWindowUserPointer(glfw))->damaged = true;
}

static const char *glfw_complaint(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

// Drivers answer a request for 3.3 core with the newest version that they have.
static GLFWwindow *open_glfw_window(const WindowDesc *desc) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0); // frames are drawn off screen and copied here
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, !desc->hidden);
    glfwWindowHint(GLFW_RESIZABLE, !desc->exact_size);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !desc->exact_size);
    glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, !desc->exact_size);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "citymark");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "citymark");
#ifdef GLFW_WAYLAND_APP_ID // since GLFW 3.4
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "citymark");
#endif
    return glfwCreateWindow(desc->width, desc->height, desc->title, NULL, NULL);
}

Window *window_create(const WindowDesc *desc, Error *error) {
    if (!glfwInit()) {
        error_set(error, STATUS_FAILED,
                  "there is no display for a window (%s); 'citymark render' and 'citymark bench' "
                  "need none",
                  glfw_complaint());
        return NULL;
    }
    Window *window = calloc(1, sizeof *window);
    if (!window) {
        fail_memory(error);
        return NULL;
    }
    window->glfw = open_glfw_window(desc);
    if (!window->glfw) {
        error_set(error, STATUS_FAILED, "cannot open a window with OpenGL 3.3 (%s)",
                  glfw_complaint());
        window_destroy(window);
        return NULL;
    }
    glfwSetWindowUserPointer(window->glfw, window);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetCharCallback(window->glfw, on_character);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetCursorPosCallback(window->glfw, on_move);
    glfwSetScrollCallback(window->glfw, on_scroll);
    glfwSetDropCallback(window->glfw, on_drop);
    glfwSetWindowCloseCallback(window->glfw, on_close);
    glfwSetWindowRefreshCallback(window->glfw, on_damage);
    glfwGetCursorPos(window->glfw, &window->pointer_x, &window->pointer_y);
    glfwMakeContextCurrent(window->glfw);
    window_set_vsync(window, desc->vsync);
    return window;
}

// GLFW itself stays up until the program ends: terminating it unloads the driver, and Mesa leaks
// when it is unloaded.
void window_destroy(Window *window) {
    if (window) {
        glfwDestroyWindow(window->glfw);
        array_free(&window->inputs);
        folder_listing_free(&window->dropped);
        free(window);
    }
}

GlFunction window_load(const char *name) {
    return glfwGetProcAddress(name);
}

WindowSize window_size(const Window *window) {
    float scale;
    glfwGetWindowContentScale(window->glfw, &scale, NULL);
    WindowSize size = {.scale = scale};
    if (!glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED)) { // X11 keeps the size meanwhile
        glfwGetFramebufferSize(window->glfw, &size.width, &size.height);
    }
    return size;
}

void window_key_caps(const Window *window, KeyCaps *caps) {
    *caps = (KeyCaps){0};
    // Under Wayland, GLFW crashes if it is asked before a keymap has come. The focus comes later.
    if (!window->typed_in && !glfwGetWindowAttrib(window->glfw, GLFW_FOCUSED)) {
        return;
    }
    for (const char *place = PRINTABLE_KEYS; *place; place++) {
        const char *name = glfwGetKeyScancode(*place) >= 0 ? glfwGetKeyName(*place, 0) : NULL;
        snprintf(caps->printed[(int)*place], sizeof caps->printed[0], "%s", name ? name : "");
    }
}

void window_set_title(Window *window, const char *title) {
    glfwSetWindowTitle(window->glfw, title);
}

void window_set_clipboard(Window *window, const char *text) {
    glfwSetClipboardString(window->glfw, text);
}

void window_set_vsync(Window *window, bool vsync) {
    glfwMakeContextCurrent(window->glfw);
    glfwSwapInterval(vsync);
}

void window_swap(Window *window) {
    glfwSwapBuffers(window->glfw);
}

bool window_take_damage(Window *window) {
    bool damaged = window->damaged;
    window->damaged = false;
    return damaged;
}

void window_capture_pointer(Window *window, bool captured) {
    if (captured != window->captured) {
        window->captured = captured;
        glfwSetInputMode(window->glfw, GLFW_CURSOR,
                         captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(window->glfw, &window->pointer_x, &window->pointer_y);
    }
}

void window_poll(Window *window, double seconds) {
    window->inputs.count = window->taken = 0;
    folder_listing_free(&window->dropped);
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

bool window_next_input(Window *window, Input *input) {
    if (window->taken == window->inputs.count) {
        return false;
    }
    *input = window->inputs.items[window->taken++];
    return true;
}
