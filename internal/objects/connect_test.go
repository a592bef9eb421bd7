package objects

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/objects/objectstest"
)

func list(t *testing.T, address string, metadata bool) error {
	_, err := From(WithStore(t.Context(), metadata)).List(t.Context(), address)
	return err
}

func forgetKeys(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
}

func writeFile(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRefusalsAreClear(t *testing.T) {
	b := objectstest.Start(t)
	object := b.Put("a/b.txt", []byte("x"))
	expectError(t, list(t, b.Address("a/b"), false), "no such object")
	expectError(t, list(t, b.Address("a/*.txt"), false), "--include")
	expectError(t, list(t, "s3://missing/a", false), "no such bucket")
	expectError(t, list(t, "s3://ann:hunter2/x@bucket/a", false), "s3://bucket/a: an address takes no keys")
	expectError(t, list(t, "s3://host:9000/bucket", false), "AWS_ENDPOINT_URL")

	t.Setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
	if os.Getenv("WORDBURST_TEST_S3") != "" { // the fake checks no signature
		expectError(t, list(t, object, false), "the secret key is wrong")
	}
	t.Setenv("AWS_ACCESS_KEY_ID", "hunter2")
	expectError(t, list(t, object, false), "does not know the access key")
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	expectError(t, list(t, object, false), "set both")
	forgetKeys(t)
	expectError(t, list(t, object, false), "no credentials were found") // and the metadata service is not asked
	t.Setenv("AWS_PROFILE", "missing")
	expectError(t, list(t, object, true), "profile missing")
	writeFile(t, os.Getenv("AWS_CONFIG_FILE"), "[profile missing]\nrole_arn = other")
	expectError(t, list(t, object, true), "assumes a role")
	writeFile(t, os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), "[default]\naws_secret_access_key hunter2\n")
	expectError(t, list(t, object, false), "has a line that")
}

// This test sends nothing, since a mistake would send it to the default endpoint.
func TestSettingsComeFromTheProfile(t *testing.T) {
	objectstest.Start(t)
	forgetKeys(t)
	t.Setenv("AWS_ENDPOINT_URL", "")
	writeFile(t, os.Getenv("AWS_CONFIG_FILE"), "[default]\nendpoint_url = http://127.0.0.1:1\n"+
		"[profile work]\nendpoint_url = http://127.0.0.1:2\nservices = own\n[services own]\ns3 =\n  endpoint_url = https://127.0.0.1:3\n")
	writeFile(t, os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), "[work]\naws_access_key_id = a\naws_secret_access_key = b\n")
	for _, step := range [][3]string{
		{"AWS_PROFILE", "", "http://127.0.0.1:1 true"},
		{"AWS_PROFILE", "work", "https://127.0.0.1:3 false"},
		{"AWS_ENDPOINT_URL", "http://127.0.0.1:4", "http://127.0.0.1:4 false"},
		{"AWS_ENDPOINT_URL_S3", "http://127.0.0.1:5/", "http://127.0.0.1:5 false"},
	} {
		t.Setenv(step[0], step[1])
		client, err := connect(false)
		if err != nil {
			t.Fatal(err)
		} else if got := fmt.Sprint(client.EndpointURL(), " ", client.anonymous); got != step[2] {
			t.Errorf("%q: endpoint and anonymity are %s", step, got)
		}
	}
	t.Setenv("AWS_ENDPOINT_URL_S3", "http://ann:hunter2@127.0.0.1:5")
	_, err := connect(false)
	expectError(t, err, "must be https://HOST")
}

func TestTLSWithTheCredentialsFile(t *testing.T) {
	object := objectstest.Start(t).Put("a", []byte("x"))
	forgetKeys(t)
	writeFile(t, os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), "[default]\naws_access_key_id = "+objectstest.AccessKey+"\naws_secret_access_key = "+objectstest.SecretKey)
	plain, _ := url.Parse(os.Getenv("AWS_ENDPOINT_URL"))
	secure := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(plain))
	defer secure.Close()
	t.Setenv("AWS_ENDPOINT_URL", secure.URL)
	expectError(t, list(t, object, false), "certificate")
	t.Setenv("AWS_CA_BUNDLE", filepath.Join(t.TempDir(), "ca.pem"))
	writeFile(t, os.Getenv("AWS_CA_BUNDLE"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
	expectContent(t, open(t, object, false), []byte("x"))
}

func TestTheMetadataServiceGivesARole(t *testing.T) {
	object := objectstest.Start(t).Put("a", []byte("x"))
	forgetKeys(t)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/reader") {
			fmt.Fprintf(w, `{"Code": "Success", "AccessKeyId": %q, "SecretAccessKey": %q, "Expiration": "2100-01-01T00:00:00Z"}`, objectstest.AccessKey, objectstest.SecretKey)
		} else {
			fmt.Fprint(w, "reader")
		}
	}))
	defer service.Close()
	t.Setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", service.URL)
	if err := list(t, object, true); err != nil {
		t.Error(err)
	}
}
