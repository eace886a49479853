package window

/*
// These are GLFW's own functions. Its Go bindings link them in, but do not export them.
typedef void (*error_callback)(int code, const char *description);
error_callback glfwSetErrorCallback(error_callback callback);
int glfwGetError(const char **description);

static const char *take_error(void) {
	const char *description = 0;
	glfwGetError(&description);
	return description;
}
*/
import "C"

import "errors"

// attempt makes calls to GLFW, and returns the last error that they cause.
//
// The Go bindings hear of errors through a callback, and answer each with a panic or a line in the
// standard log. With the callback taken away they do neither, and GLFW can be asked instead.
func attempt(calls func()) error {
	callback := C.glfwSetErrorCallback(nil)
	defer C.glfwSetErrorCallback(callback)

	C.take_error() // one that is left from earlier calls
	calls()
	description := C.take_error()
	if description == nil {
		return nil
	}
	return errors.New(C.GoString(description))
}
