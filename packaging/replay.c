/* Answers each line of stdin through the C API, as `floorproof serve` does, and checks that
   floorproof_compare takes each state that it gives. */
#include <floorproof/floorproof.h>
#include <stdio.h>
#include <string.h>

static char line[1 << 20];

int main(void) {
  static const char before_state[] = "{\"ok\": true, \"state\": ";
  floorproof_floor* const floor = floorproof_open();
  while (fgets(line, sizeof line, stdin) != NULL) {
    const char* const reply = floorproof_request(floor, line);
    puts(reply);
    fflush(stdout);
    if (strncmp(reply, before_state, strlen(before_state)) != 0 || !strstr(reply, "\"totals\""))
      continue;
    snprintf(line, sizeof line, "%s", reply + strlen(before_state));
    *strrchr(line, '}') = '\0';
    const char* const difference = floorproof_compare(floor, line);
    if (difference != NULL) return fprintf(stderr, "%s\n", difference), 1;
  }
  floorproof_close(floor);
  return 0;
}
