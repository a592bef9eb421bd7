# This file has not been run: no image has been built from it.
#
#     docker build -t wordburst .
FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make build

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/wordburst /usr/local/bin/wordburst
# An archive spills past --memory into this folder.
COPY --from=build --chown=1000:1000 /var/tmp /tmp
USER 1000:1000
ENTRYPOINT ["/usr/local/bin/wordburst"]
