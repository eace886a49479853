// Usage: drop WINDOW URIS
//
// It plays a file manager's part in the XDND protocol, and ends once the window has taken the files.
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

static Display *display;
static Window source, target;

static Atom atom(const char *name) { return XInternAtom(display, name, False); }

static void tell(const char *message, long first, long second) {
    XEvent event = {.xclient = {
        .type = ClientMessage,
        .window = target,
        .message_type = atom(message),
        .format = 32,
        .data.l = {source, first, second},
    }};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(XSelectionRequestEvent *request, const char *uris) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8, PropModeReplace,
                    (const unsigned char *)uris, strlen(uris));
    XEvent event = {.xselection = {
        .type = SelectionNotify,
        .requestor = request->requestor,
        .selection = request->selection,
        .target = request->target,
        .property = request->property,
    }};
    XSendEvent(display, request->requestor, False, NoEventMask, &event);
}

int main(int count, char **arguments) {
    const long version = 5;
    display = XOpenDisplay(NULL);
    if (display == NULL || count != 3) {
        return 1;
    }
    target = strtoul(arguments[1], NULL, 10);
    source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    tell("XdndEnter", version << 24, atom("text/uri-list"));
    tell("XdndDrop", 0, CurrentTime);

    for (;;) {
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            hand_over(&event.xselectionrequest, arguments[2]);
        } else if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) {
            return 0;
        }
    }
}
