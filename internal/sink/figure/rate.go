package figure

import (
	"context"

	"wordburst/internal/pipeline/trend"
	"wordburst/internal/sink/chart"
)

func rates(ctx context.Context, s Subject) ([]chart.Chart, error) {
	course, err := trend.CourseOf(ctx, s.Study)
	if err != nil {
		return nil, err
	}
	c := chart.Chart{X: chart.Axis{Label: "period (UTC)"}, Y: chart.Axis{Label: "uses per million words"}, Wide: true}
	for _, period := range course.Periods {
		c.X.Marks = append(c.X.Marks, chart.Tick{Value: float64(period.Start), Label: period.Name})
	}
	for i, row := range s.Rows {
		var line []chart.Point
		for j, period := range course.Periods {
			line = append(line, chart.Point{X: float64(period.Start), Y: course.Rate(i, j)})
		}
		c.Add(row.Text, chart.Line, colourOf(i), line...)
		c.Add("", chart.Dots, colourOf(i), line...)
	}
	c.AddLevel("", 0)
	return []chart.Chart{c}, nil
}
