/* The design's laws and the reference floor, for C. No exception leaves these functions. */
#ifndef FLOORPROOF_H
#define FLOORPROOF_H

#if defined(_WIN32) && defined(FLOORPROOF_BUILDING)
#define FLOORPROOF_API __declspec(dllexport)
#elif defined(__GNUC__)
#define FLOORPROOF_API __attribute__((visibility("default")))
#else
#define FLOORPROOF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* One thread may use a floor at a time. Text that it returns is UTF-8, and is valid until the
   next call on that floor. */
/* NOLINTNEXTLINE(modernize-use-using,readability-identifier-naming): this is C. */
typedef struct floorproof_floor floorproof_floor;

FLOORPROOF_API const char* floorproof_version(void);

/* An empty floor with the built-in catalogue, or NULL if there is no memory. */
FLOORPROOF_API floorproof_floor* floorproof_open(void);
/* NULL is allowed. */
FLOORPROOF_API void floorproof_close(floorproof_floor* floor);

/* Answers one request of the protocol. It never returns NULL: what goes wrong comes back as
   {"ok": false, "error": MESSAGE}. */
FLOORPROOF_API const char* floorproof_request(floorproof_floor* floor, const char* request);

/* NULL if this JSON is the floor's whole state. Otherwise it says where they first differ, or why
   the JSON could not be read. */
FLOORPROOF_API const char* floorproof_compare(floorproof_floor* floor, const char* state);

/* Judges your engine by the design. Give it each request that your engine took, with your engine's
   reply, and now and then an `observe`. It returns NULL, or a line for each rule that this state is
   the first to break, or why the two could not be read. It does not touch the reference floor. */
FLOORPROOF_API const char* floorproof_judge(floorproof_floor* floor, const char* request,
                                            const char* reply);

/* All that floorproof_judge has found, as JSON: `verdict` (holds, fails or unknown), `broken`,
   `exercised` and `design_faults`. */
FLOORPROOF_API const char* floorproof_verdict(floorproof_floor* floor);

#ifdef __cplusplus
}
#endif

#endif
