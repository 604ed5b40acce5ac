// The toolkit's own would pass over the cusparse.h beside this file.
#include <cusparse.h>
