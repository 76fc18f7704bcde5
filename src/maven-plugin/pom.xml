<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>clockbench</groupId>
    <artifactId>clockbench-parent</artifactId>
    <version>1.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>clockbench-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>clockbench Maven plugin</name>
  <description>Fails a build on a machine whose clock is slow, or on a change that slows a JMH benchmark.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <checkout>${project.basedir}/../..</checkout>
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
  </properties>

  <dependencies>
    <dependency>
      <!-- Never loaded, only started: it needs a newer Java than Maven may have. -->
      <groupId>clockbench</groupId>
      <artifactId>clockbench-cli</artifactId>
      <version>${project.version}</version>
      <classifier>runnable</classifier>
      <scope>runtime</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.6.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.15.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <configuration>
          <goalPrefix>clockbench</goalPrefix>
          <extractors><extractor>java-annotations</extractor></extractors>
          <mojoDependencies><mojoDependency>none:none</mojoDependency></mojoDependencies>
          <helpPackageName>clockbench.maven</helpPackageName>
        </configuration>
        <executions>
          <execution><id>help</id><goals><goal>helpmojo</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Java 8's own classes lack a constant that JSpecify names, and javac's warning of that cannot be turned off. -->
      <id>lint</id>
      <properties>
        <maven.compiler.release/>
        <maven.compiler.source>8</maven.compiler.source>
        <maven.compiler.target>8</maven.compiler.target>
      </properties>
    </profile>
  </profiles>
</project>
