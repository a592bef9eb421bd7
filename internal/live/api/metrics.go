package api

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"wordburst/internal/live"
	"wordburst/source"
)

func metricsHandler(w Watcher) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{w}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// A collector reads all figures from one status, so that they agree.
type collector struct{ Watcher }

// Describe names nothing, since some figures appear only once they are known.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(to chan<- prometheus.Metric) {
	s, m := c.Status(), metrics(to)
	m.health(s)
	m.posts(s)
	m.bounds(s)
	for _, stream := range s.Streams {
		partition := prometheus.Labels{"partition": stream.Name}
		m.send(prometheus.GaugeValue, "lag", "Offsets, or bytes of files, not yet counted.", float64(stream.Lag), partition)
		m.send(prometheus.GaugeValue, "silence_seconds", "How long a request to the input has gone unanswered.", stream.Silence, partition)
	}
}

type metrics chan<- prometheus.Metric

func (m metrics) health(s live.Status) {
	var healthy int64
	if s.Trouble == "" {
		healthy = 1
	}
	m.gauge("healthy", "1 while /healthz is well, however quiet the forum.", healthy)
	m.age("checkpoint_age_seconds", "Time since the checkpoint last held all that was counted.", s.Checkpointed)
	m.age("last_record_age_seconds", "Time since this process last counted a record.", s.LastRecord)
	m.age("event_time_age_seconds", "How far the lane's clock is behind the wall's.", s.EventTime)
	m.counter("lost_offsets_total", "Offsets deleted before this process could read them.", s.LostOffsets)
	m.counter("lost_dead_letters_total", "Bad records that this process could not write to the dead-letter topic.", s.LostRejections)
}

func (m metrics) posts(s live.Status) {
	// An alert on a rise needs the series to exist before it.
	outcomes := map[source.Reason]int64{"accepted": s.Accepted, source.Duplicate: 0, source.Malformed: 0, source.TooLarge: 0}
	for reason, n := range s.Dropped {
		if reason != source.ShortThread {
			outcomes[reason] += n
		}
	}
	for outcome, n := range outcomes {
		m.send(prometheus.CounterValue, "posts_total", "Posts read, by outcome on arrival.", float64(n), prometheus.Labels{"outcome": string(outcome)})
	}
	m.counter("short_thread_posts_total", "Accepted posts dropped when their thread closed too short.", s.Dropped[source.ShortThread])
}

func (m metrics) bounds(s live.Status) {
	m.gauge("open_threads", "Threads held open.", int64(s.OpenThreads))
	m.gauge("open_words", "Size of the open threads, against --open-words.", int64(s.OpenWords))
	m.gauge("remembered_posts", "Posts whose repeats would be recognised.", int64(s.Remembered))
	m.gauge("vocabulary_words", "Distinct words of the closed threads, against --vocabulary.", int64(s.Vocabulary))
	m.counter("threads_closed_early_total", "Threads closed to stay within --open-words.", s.ClosedEarly)
	m.counter("forgotten_words_total", "Rare words forgotten to stay within --vocabulary.", s.ForgottenWords)
}

func (m metrics) gauge(name, help string, value int64) {
	m.send(prometheus.GaugeValue, name, help, float64(value), nil)
}

func (m metrics) counter(name, help string, value int64) {
	m.send(prometheus.CounterValue, name, help, float64(value), nil)
}

func (m metrics) age(name, help string, since time.Time) {
	if !since.IsZero() {
		m.send(prometheus.GaugeValue, name, help, time.Since(since).Seconds(), nil)
	}
}

func (m metrics) send(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
	description := prometheus.NewDesc("wordburst_"+name, help, nil, labels)
	metric, err := prometheus.NewConstMetric(description, kind, value)
	if err != nil {
		metric = prometheus.NewInvalidMetric(description, err)
	}
	m <- metric
}
