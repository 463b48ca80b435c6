/* Asks the reference where a stack is after a second, through the C API. */
#include <floorproof/floorproof.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  floorproof_floor* floor = floorproof_open();
  floorproof_request(floor, "{\"do\": \"reset\", \"catalogue\": {\"kinds\": {\"ore\": \"solid\"}}}");
  floorproof_request(floor, "{\"do\": \"lay\", \"carrier\": \"belt\", \"path\": [[0, 0], [4, 0]]}");
  floorproof_request(floor, "{\"do\": \"put\", \"kind\": \"ore\", \"at\": [0, 0]}");
  floorproof_request(floor, "{\"do\": \"step\", \"seconds\": 1}");
  const char* reply = floorproof_request(floor, "{\"do\": \"observe\"}");
  printf("floorproof %s: %s\n", floorproof_version(), reply);
  /* It started at 50 cm, waited a frame for the rebuild, and then moved 4 cm a frame. */
  const int right = strstr(reply, "\"at\": [1, 0], \"level\": 0, \"offset_cm\": 66") != NULL;
  floorproof_close(floor);
  return right ? 0 : 1;
}
