package objects

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"gopkg.in/ini.v1"
)

// s3 is a client of the endpoint that the AWS variables and files name.
type s3 struct {
	*minio.Core
	anonymous bool
}

// connect sends nothing to the endpoint yet.
func connect(metadata bool) (*s3, error) {
	profile, err := readProfile()
	if err != nil {
		return nil, err
	}
	endpoint, err := url.Parse(cmp.Or(firstSet("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"), profile.endpoint, "https://s3.amazonaws.com"))
	if err != nil || !isWeb(endpoint.String()) || endpoint.User != nil || strings.Trim(endpoint.Path, "/")+endpoint.RawQuery != "" {
		return nil, errors.New("the endpoint (AWS_ENDPOINT_URL, or the profile's endpoint_url) must be https://HOST[:PORT] or http://HOST[:PORT]")
	}
	transport := newTransport()
	transport.TLSClientConfig, err = trusting(profile.setting("ca_bundle", "AWS_CA_BUNDLE"))
	if err != nil {
		return nil, err
	}
	keys, err := findCredentials(profile, metadata)
	if err != nil {
		return nil, err
	}
	core, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds: keys, Secure: endpoint.Scheme == "https", Transport: transport, Region: profile.setting("region", "AWS_REGION", "AWS_DEFAULT_REGION"),
		MaxRetries: 2, // the second learns a bucket's region; [retry] does the rest
	})
	return &s3{core, keys == nil}, err
}

func firstSet(variables ...string) (value string) {
	for _, name := range variables {
		value = cmp.Or(value, os.Getenv(name))
	}
	return value
}

type profile struct {
	*ini.Section
	endpoint string
}

// setting prefers variables to the profile's key.
func (p profile) setting(key string, variables ...string) string {
	return cmp.Or(firstSet(variables...), p.Key(key).String())
}

// readProfile returns the settings of the chosen profile. The library reads only its credentials.
func readProfile() (profile, error) {
	if _, err := readINI("AWS_SHARED_CREDENTIALS_FILE", "credentials"); err != nil {
		return profile{}, err
	}
	config, err := readINI("AWS_CONFIG_FILE", "config")
	if err != nil {
		return profile{}, err
	}
	name := cmp.Or(os.Getenv("AWS_PROFILE"), "default")
	if name != "default" || config.HasSection("profile default") {
		name = "profile " + name
	}
	p := profile{Section: config.Section(name)}
	p.endpoint = p.Key("endpoint_url").String()
	for _, line := range config.Section("services " + p.Key("services").String()).Key("s3").NestedValues() {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "endpoint_url" {
			p.endpoint = strings.TrimSpace(value)
		}
	}
	return p, nil
}

func readINI(variable, name string) (*ini.File, error) {
	home, _ := os.UserHomeDir()
	path := cmp.Or(os.Getenv(variable), filepath.Join(home, ".aws", name))
	file, err := ini.LoadSources(ini.LoadOptions{Loose: true, AllowNestedValues: true}, path)
	if _, unreadable := errors.AsType[*fs.PathError](err); err != nil && !unreadable {
		return nil, fmt.Errorf("%s has a line that is neither [profile] nor key = value", path) // the library's error quotes it
	}
	return file, err
}

func trusting(path string) (*tls.Config, error) {
	if path == "" {
		return nil, nil
	}
	pem, err := os.ReadFile(path)
	roots := x509.NewCertPool()
	if err == nil && !roots.AppendCertsFromPEM(pem) {
		err = fmt.Errorf("the CA bundle %s holds no PEM certificate", path)
	}
	return &tls.Config{RootCAs: roots}, err
}

// findCredentials returns nil if there are none, which is enough for a public bucket.
func findCredentials(p profile, metadata bool) (*credentials.Credentials, error) {
	keys := credentials.NewEnvAWS()
	if found, _ := keys.GetWithContext(nil); found.SignerType.IsV4() {
		return keys, nil
	} else if found.AccessKeyID+found.SecretAccessKey != "" {
		return nil, errors.New("set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither")
	} else if p.HasKey("role_arn") { // any other keys would be someone else's
		return nil, errors.New("the AWS profile assumes a role, which wordburst cannot: set the variables that aws configure export-credentials --format env prints")
	}
	keys = credentials.NewFileAWSCredentials("", "")
	found, err := keys.GetWithContext(nil)
	isAbsent := errors.Is(err, fs.ErrNotExist) || err != nil && strings.Contains(err.Error(), `section "default" does not exist`)
	switch {
	case err == nil && found.AccessKeyID != "":
		return keys, nil
	case err != nil && (!isAbsent || os.Getenv("AWS_PROFILE") != ""):
		return nil, fmt.Errorf("the AWS profile %s gives no credentials: %w", cmp.Or(os.Getenv("AWS_PROFILE"), "default"), err)
	case metadata:
		return askMetadata()
	}
	return nil, nil
}

// askMetadata gets the credentials of a machine's, container's or pod's role, and renews them as they expire.
func askMetadata() (*credentials.Credentials, error) {
	service := &credentials.IAM{Client: &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}}
	if firstSet("AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "AWS_CONTAINER_CREDENTIALS_FULL_URI") == "" {
		service.Endpoint = os.Getenv("AWS_EC2_METADATA_SERVICE_ENDPOINT")
	}
	keys := credentials.New(service)
	if _, err := keys.GetWithContext(nil); err != nil {
		return nil, fmt.Errorf("the metadata service gave no credentials: %w", describe(err))
	}
	return keys, nil
}
