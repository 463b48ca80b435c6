/* The floor of ../small_floor.cpp, written by hand for Spin, with none of the laws.
 *
 *   dock > feed > splitter > east smelter > plates > sink
 *                    v                        ^
 *                  south > south smelter > side
 *
 * A step is a frame or an edit. Lengths are in units of 2 cm, and times in frames. An edit takes
 * effect at once, where the reference waits for a rebuild.
 */
#ifndef BUDGET
#define BUDGET 2
#endif
#define TILE 50
#define SPACING 30
#define TRAVEL 2
#define MERGE_AT 75
#define SMELT_FRAMES 42
#define SINK_FRAMES 30
#define SHARE 2
#define STOCK 12
#define UNIT 120 /* of supply, which comes at 4 or 3 a frame */

/* Front first. */
typedef Lane { byte count; byte at[6]; bit plate[6] };
typedef Smelter { byte ore; byte plates; byte left };

Lane feed, splitter, south, plates, side;
Smelter east_smelter, south_smelter;
byte dock, saved, rate = 4, sink, sink_left, piled, edits;
bit south_is_next, favours_south, side_is_cut;
hidden byte i, j, limit, fits, gave;

#define AT_END(lane, length) (lane.count > 0 && lane.at[0] == length)
#define HAS_ROOM(lane) (lane.count == 0 || lane.at[lane.count - 1] >= SPACING)

inline advance(lane, length) {
  limit = length;
  for (i : 0 .. lane.count - 1) {
    lane.at[i] = (lane.at[i] + TRAVEL < limit -> lane.at[i] + TRAVEL : limit);
    limit = (lane.at[i] > SPACING -> lane.at[i] - SPACING : 0)
  }
}

inline drop_front(lane) {
  lane.count--;
  for (i : 0 .. lane.count - 1) { lane.at[i] = lane.at[i + 1]; lane.plate[i] = lane.plate[i + 1] }
  lane.at[lane.count] = 0;
  lane.plate[lane.count] = 0
}

/* Sets `fits`, and adds the stack if no other is within a spacing. */
inline insert(lane, place, is_plate) {
  fits = 1;
  j = 0;
  for (i : 0 .. lane.count - 1) {
    fits = fits && (lane.at[i] >= place + SPACING || lane.at[i] + SPACING <= place);
    j = j + (lane.at[i] > place)
  }
  if
  :: fits ->
    i = lane.count;
    do
    :: i > j -> lane.at[i] = lane.at[i - 1]; lane.plate[i] = lane.plate[i - 1]; i--
    :: else -> break
    od;
    lane.at[j] = place;
    lane.plate[j] = is_plate;
    lane.count++
  :: else
  fi
}

inline smelt(machine) {
  if
  :: machine.left == 1 -> machine.left = 0; machine.plates++
  :: machine.left > 1 -> machine.left--
  :: else
  fi;
  if
  :: machine.left == 0 && machine.ore > 0 && machine.plates < SHARE ->
    machine.ore--;
    machine.left = SMELT_FRAMES
  :: else
  fi
}

inline load_plate(machine, lane) {
  if
  :: machine.plates > 0 && HAS_ROOM(lane) -> machine.plates--; insert(lane, 0, 1)
  :: else
  fi
}

inline split() {
  gave = AT_END(splitter, TILE) && (HAS_ROOM(south) || east_smelter.ore < SHARE);
  if
  :: gave && HAS_ROOM(south) && (favours_south || south_is_next || east_smelter.ore == SHARE) ->
    insert(south, 0, 0);
    south_is_next = 0
  :: else ->
    east_smelter.ore = east_smelter.ore + gave;
    south_is_next = south_is_next || gave
  fi;
  if
  :: gave -> drop_front(splitter)
  :: else
  fi
}

inline frame() {
  saved = saved + rate;
  if
  :: saved >= UNIT -> saved = saved - UNIT; dock = dock + (dock < STOCK)
  :: else
  fi;
  smelt(east_smelter);
  smelt(south_smelter);
  sink_left = sink_left - (sink_left > 0);
  if
  :: sink_left == 0 && sink > 0 -> sink--; sink_left = SINK_FRAMES
  :: else
  fi;

  advance(plates, 3 * TILE);
  if
  :: AT_END(plates, 3 * TILE) && sink < STOCK -> drop_front(plates); sink++
  :: else
  fi;
  advance(side, (side_is_cut -> 2 * TILE : 3 * TILE));
  if
  :: AT_END(side, 3 * TILE) ->
    insert(plates, MERGE_AT, 1);
    if
    :: fits -> drop_front(side)
    :: else
    fi
  :: else
  fi;
  advance(south, 2 * TILE);
  if
  :: AT_END(south, 2 * TILE) && south_smelter.ore < SHARE -> drop_front(south); south_smelter.ore++
  :: else
  fi;
  advance(splitter, TILE);
  split();
  advance(feed, 2 * TILE);
  if
  :: AT_END(feed, 2 * TILE) && HAS_ROOM(splitter) -> drop_front(feed); insert(splitter, 0, 0)
  :: else
  fi;
  if
  :: dock > 0 && HAS_ROOM(feed) -> dock--; insert(feed, 0, 0)
  :: else
  fi;
  load_plate(east_smelter, plates);
  load_plate(south_smelter, side)
}

inline cut_side() {
  do
  :: side.count > 0 && side.at[0] >= 2 * TILE -> drop_front(side); piled++
  :: else -> break
  od;
  side_is_cut = 1
}

active proctype floor() {
  do
  :: d_step { frame(); skip }
  :: d_step { edits < BUDGET -> insert(feed, 75, 0); edits = edits + fits }
  :: d_step { edits < BUDGET -> insert(plates, 25, 1); edits = edits + fits }
  :: d_step { edits < BUDGET -> favours_south = 1; edits++ }
  :: d_step { edits < BUDGET -> rate = 3; edits++ }
  :: d_step { edits < BUDGET && !side_is_cut -> cut_side(); edits++ }
  od
}
