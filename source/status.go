package source

// A StreamStatus is that of one partition, or of the files or pipe.
type StreamStatus struct {
	Name string `json:"name"`
	Lag  int64  `json:"lag"`
	// Silence is for how many seconds the stream has been asked for more without an answer.
	// In a group, it is also how long the lane has not been heard of.
	Silence float64 `json:"silence_seconds"`

	// These are for the lanes of a group.
	State  LaneState `json:"state,omitempty"`
	Member string    `json:"member,omitempty"` // the last to run it
}

// A LaneState says whether a group's table has a lane's posts.
type LaneState string

// The states of a lane.
const (
	Current LaneState = "current" // a member checkpoints it, or its checkpoint lacks nothing
	Stale   LaneState = "stale"   // its checkpoint lacks posts, and no member is adding them
	Missing LaneState = "missing" // it has no checkpoint
)

// Wanting returns the state of each lane that is stale or missing, by partition.
func Wanting(lanes []StreamStatus) map[string]string {
	wanting := map[string]string{}
	for _, l := range lanes {
		if l.State == Stale || l.State == Missing {
			wanting[l.Name] = string(l.State)
		}
	}
	return wanting
}
